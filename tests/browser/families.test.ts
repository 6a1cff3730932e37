import assert from "node:assert/strict";
import { test } from "node:test";
import { box, button, linkTo, settle, typeValue, useSite, valueRow } from "./site.ts";

const open = useSite();
const ROW = {
  model: {
    coordinates: ["q[1..N]"],
    parameters: { N: 12, "k[1..3]": [1, 2, 3], g: [0, 1] },
    lagrangian: "sum(q[i]'^2/2 - k[2] q[i]^2/2, i=1..N)",
  },
  initial: { "q[i=1..N]": "i" },
  duration: 1,
  view: { plots: [{ y: ["q1", "q12"] }, { y: ["q11"] }] },
};
const whole = (page, name) => page.locator(`.whole-row[data-whole="${name}"] summary`);
const curves = (page) =>
  page.locator(".legend [data-column]").evaluateAll((all) => all.map((item) => item.dataset.column));

test("a family opens to its members, and a lower N drops only what is lost", async () => {
  const page = await open(linkTo(ROW));
  await whole(page, "g").press("Enter");
  assert.equal(await box(page, "g_y").inputValue(), "1");
  await whole(page, "q").click();
  const member = page.getByLabel("Member of q", { exact: true });
  for (const index of ["2", "12"]) {
    await member.selectOption(index);
    await typeValue(page, `q${index}`, "0.5");
  }
  assert.equal(await valueRow(page, "q2").count(), 0);
  await settle(page);
  await typeValue(page, "N", "5");
  await whole(page, "q").getByText("5 members").waitFor();
  assert.deepEqual([await box(page, "q2").inputValue(), await box(page, "q3").inputValue()], ["0.5", "3"]);
  assert.deepEqual(await curves(page), ["q1"]);
  await button(page, "Undo").click();
  await whole(page, "q").getByText("12 members").waitFor();
  assert.equal(await box(page, "q12").inputValue(), "0.5");
  assert.deepEqual(await curves(page), ["q1", "q12", "q11"]);
});

test("the form edits a list, and makes a coordinate a vector", async () => {
  const page = await open(linkTo({ ...ROW, initial: {}, view: {} }));
  await page.getByRole("tab", { name: "Edit" }).click();
  const list = page.getByLabel("Parameter 2 value");
  assert.equal(await list.inputValue(), "[1, 2, 3]");
  await list.fill("");
  await list.pressSequentially("[4,5 , N]");
  assert.equal(await list.inputValue(), "[4,5 , N]");
  await button(page, "More about coordinate 1").click();
  await page.getByLabel("Coordinate 1 kind").selectOption("2");
  await page.getByRole("tab", { name: "Values" }).click();
  await whole(page, "k").click();
  assert.equal(await box(page, "k3").inputValue(), "12");
  await whole(page, "q").click();
  assert.equal(await box(page, "q1_y").inputValue(), "0");
});

test("a link sets N and a member, and the compact player gives a family one row", async () => {
  const page = await open(`${linkTo(ROW)}&p.N=20&p.k3=7&embed=1`, { viewport: { width: 800, height: 600 } });
  assert.equal(await box(page, "N").inputValue(), "20");
  await page.getByLabel("Member of k").selectOption("3");
  assert.equal(await box(page, "k3").inputValue(), "7");
  assert.equal(await page.locator(".value-row").count(), 3);
});
