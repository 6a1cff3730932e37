import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "./accessible.ts";
import { assertNear, numberIn, tab } from "./explore-support.ts";
import { download } from "./export-support.ts";
import { PHONE } from "./questions-support.ts";
import { box, button, linkTo, seek, settle, useSite } from "./site.ts";

const open = useSite();

const pendulum = (view = {}) => ({
  model: { coordinates: ["theta"], lagrangian: "theta'^2/2 + cos(theta)", dissipation: "theta'^2/20" },
  initial: { theta: 2 },
  view: { explain: "potential", ...view },
});
const figure = (page, name) => page.getByRole("region", { name, exact: true });
const picker = (page, name) => figure(page, name).getByRole("application");
const pixels = (page, name) =>
  figure(page, name)
    .locator("canvas")
    .evaluate((canvas) => canvas.toDataURL());

/** The numbers under the cursor. */
async function readout(page, name) {
  const text = await figure(page, name).locator(".lab-readout").innerText();
  return [...text.matchAll(/= (\S+)/g)].map(([, number]) => numberIn(number));
}

async function startOf(page) {
  await tab(page, "Values").click();
  const start = [
    numberIn(await box(page, "theta").inputValue()),
    numberIn(await box(page, "theta_dot").inputValue()),
  ];
  await tab(page, "Explain").click();
  return start;
}

test("the figures follow the clock, and a click or a key starts the motion, which can be undone", async () => {
  const page = await open(await linkTo(pendulum()));
  await picker(page, "Phase portrait").waitFor();
  await settle(page);
  const before = await pixels(page, "Potential");
  await seek(page, 6);
  assert.notEqual(await pixels(page, "Potential"), before);
  await assertAccessible(page, ".explain");

  await picker(page, "Phase portrait").click({ position: { x: 150, y: 40 } });
  const [theta, rate] = await readout(page, "Phase portrait");
  assert.ok(theta < 0 && rate > 0);
  const clicked = await startOf(page);
  assertNear(clicked[0], theta);
  assertNear(clicked[1], rate);
  await button(page, "Undo").click();
  assert.deepEqual(await startOf(page), [2, 0]);

  await picker(page, "Potential").focus();
  for (const key of ["Shift+ArrowLeft", "Enter"]) await page.keyboard.press(key);
  const [place] = await readout(page, "Potential");
  const keyed = await startOf(page);
  assert.ok(place < -1);
  assertNear(keyed[0], place);
  assert.equal(keyed[1], 0);

  await button(page, "Export Phase portrait").click();
  await page.getByRole("dialog").getByLabel("Format").selectOption("svg");
  assert.match((await download(page)).bytes.toString(), /separatrix/);
});

test("a tap cannot move a start that is locked", async () => {
  const page = await open(await linkTo(pendulum({ embed: { locked: ["theta"] } })), PHONE);
  await picker(page, "Phase portrait").tap({ position: { x: 120, y: 40 } });
  await figure(page, "Phase portrait").getByText("theta is locked").waitFor();
});

test("two degrees of freedom get a map, and more a sentence", async () => {
  const oscillators = (count) => ({
    model: { coordinates: [`x[1..${count}]`], lagrangian: `sum(x[i]'^2 - i x[i]^2, i=1..${count})` },
    initial: { "x[1]": 1, "x[2]": 1 },
    view: { explain: "potential" },
  });
  const page = await open(await linkTo(oscillators(2)));
  await figure(page, "Potential").getByText("allowed region").waitFor();
  await page.goto(new URL(await linkTo(oscillators(3)), page.url()).href);
  await page.getByText("This system has 3 degrees of freedom").waitFor();
});
