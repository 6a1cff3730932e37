import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "./accessible.ts";
import { linkTo, seek, stagePicture, useSite } from "./site.ts";

const open = useSite();

const ATWOOD = {
  model: {
    coordinates: ["q"],
    parameters: { m: { value: 1, unit: "kg" }, M: { value: 3, unit: "kg" }, g: { value: 10, unit: "m/s²" } },
    lagrangian: "(m + M) q'^2/2 + (M - m) g q",
    scene: [
      { type: "line", from: [-1, 4], to: [-1, "q"] },
      { type: "line", from: [1, 4], to: [1, "-q"] },
      { type: "mass", name: "light", at: [-1, "q"] },
      { type: "mass", name: "heavy", at: [1, "-q"] },
    ],
  },
  duration: 1,
};

/** Waits for a row with these cells. */
const row = (page, name) => page.getByRole("row", { name, exact: true }).waitFor();

test("the forces and the bars follow the clock and the chosen body, by mouse and keyboard", async () => {
  const page = await open(linkTo(ATWOOD));
  const bare = await stagePicture(page);
  await page.getByRole("tab", { name: "Explain" }).click();
  await row(page, "weight 0.00 −10.00 10.00");
  await row(page, "tension 0.00 15.00 15.00");
  await row(page, "sum, ma 0.00 5.00 5.00");
  assert.notDeepEqual(await stagePicture(page), bare);

  await page.getByRole("combobox", { name: "Body" }).press("ArrowDown");
  await row(page, "weight 0.00 −30.00 30.00");
  await seek(page, 1);
  await row(page, "kinetic, heavy 37.50");
  await row(page, "gravity −50.00");

  await assertAccessible(page, ".forces");

  await seek(page, 0);
  await page.getByRole("tab").first().click();
  assert.deepEqual(await stagePicture(page), bare);
});

test("a link opens on its body, and one that has none of that name on the first", async () => {
  for (const [freeBody, shown] of [
    ["heavy", "heavy"],
    ["gone", "light"],
  ]) {
    const page = await open(linkTo({ ...ATWOOD, view: { explain: "forces", freeBody } }));
    await page.getByRole("table", { name: `Forces on ${shown}` }).waitFor();
  }
});

test("the scale holds over the run, unless each instant is to fit", async () => {
  const model = { coordinates: ["x"], lagrangian: "x'^2/2 - x^2/2", scene: [{ type: "mass", at: ["x", 0] }] };
  const page = await open(linkTo({ model, initial: { x: 1 }, duration: 4, view: { explain: "forces" } }));
  const length = async () => (await page.locator(".force-figure g polygon").first().boundingBox()).width;
  await row(page, "spring −1.000 0.000 1.000");
  await seek(page, 0);
  const whole = await length();
  await seek(page, 1);
  assert.ok(Math.abs((await length()) / whole - Math.cos(1)) < 0.02);
  await page.getByRole("checkbox", { name: "Fit each instant" }).press("Space");
  await seek(page, 1);
  assert.ok(Math.abs((await length()) / whole - 1) < 0.02);
});
