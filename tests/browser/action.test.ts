import assert from "node:assert/strict";
import { test } from "node:test";
import { engine } from "../engine/support.ts";
import { assertAccessible } from "./accessible.ts";
import { PHONE } from "./questions-support.ts";
import { button, linkTo, seek, settle, stagePicture, timeOf, useSite } from "./site.ts";

const open = useSite();
const SPRING = { model: { coordinates: ["x"], lagrangian: "(x_dot^2 - x^2)/2" }, initial: { x: 1 } };
const explaining = (scenario, trial?) => linkTo({ ...scenario, view: { explain: "action", trial } });
const handle = (page) => page.getByRole("slider", { name: /^Trial / }).first();
const says = (page, text) => page.locator(".action-verdict", { hasText: text }).waitFor();
const excessOf = async (page) =>
  Number((await page.locator(".action-excess strong").innerText()).replace("−", "-"));

async function centreOf(locator) {
  await locator.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}

async function drag(page, locator, right, down) {
  const { x, y } = await centreOf(locator);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y + down, { steps: 3 });
  const now = await centreOf(locator);
  await page.mouse.up();
  assert.ok(Math.hypot(now.x - x - right, now.y - y - down) < 2, "the handle follows the pointer");
}

/** With one handle the spring's deviation is a sine, whose action is known. */
async function assertSineAction(page, end) {
  const offset = Number(await handle(page).getAttribute("aria-valuenow")) - Math.cos(end / 2);
  const wanted = (end / 4) * offset ** 2 * ((Math.PI / end) ** 2 - 1);
  assert.ok(wanted > 0 && Math.abs((await excessOf(page)) / wanted - 1) < 0.01, `ΔS should be ${wanted}`);
}

test("a dragged path has more action, moves on the stage, travels in the link, and relaxes", async () => {
  const page = await open(explaining(SPRING, { end: 2, offsets: { x: [0] } }));
  await says(page, "This is the true path");
  await seek(page, 1);
  const before = await stagePicture(page);
  await drag(page, handle(page), 0, -25);
  await says(page, "More action");
  await assertSineAction(page, 2);
  assert.ok(!before.equals(await stagePicture(page)));
  await assertAccessible(page, ".explain");

  const excess = await excessOf(page);
  await page.waitForFunction(
    (first) => location.hash !== first,
    explaining(SPRING, { end: 2, offsets: { x: [0] } }),
  );
  await page.reload();
  await says(page, "More action");
  assert.equal(await excessOf(page), excess);
  await button(page, "Relax").click();
  await says(page, "came to rest on the true path");
  assert.equal(await excessOf(page), 0);
});

test("by keyboard, the end passes the focus, where a path has less action", async () => {
  const page = await open(explaining(SPRING, { end: 2, offsets: { x: [0] } }));
  await handle(page).press("PageDown");
  await assertSineAction(page, 2);
  await page.getByText("meet again at 3.14").waitFor();
  for (let i = 0; i < 2; i++) await page.getByRole("slider", { name: "End" }).press("PageUp");
  await says(page, "Less action than the true path");
  await button(page, "Bend").press("Enter");
  await button(page, "Find less action").press("Enter");
  await says(page, "only stationary");
  assert.ok((await excessOf(page)) < 0);
  await button(page, "Relax").press("Enter");
  await says(page, /Newton’s method.*found the true path/);
});

test("relaxing is seen to descend, while playback repeats the span", async () => {
  const page = await open(explaining(SPRING, { end: 1 }), { reducedMotion: "no-preference" });
  await says(page, "More action");
  await page.evaluate(() => {
    const shown = document.querySelector(".action-excess strong");
    window.seen = [];
    new MutationObserver(() => window.seen.push(Number(shown.textContent.replace("−", "-")))).observe(shown, {
      characterData: true,
      childList: true,
      subtree: true,
    });
  });
  await button(page, "Relax").click();
  await says(page, "came to rest on the true path");
  const seen = await page.evaluate(() => window.seen);
  assert.ok(seen.length >= 2 && seen.at(-1) === 0);
  assert.deepEqual(
    seen,
    seen.toSorted((a, b) => b - a),
  );
  assert.ok((await timeOf(page)) <= 1);
});

test("a handle on the stage bends a throw", async () => {
  const page = await open(explaining(engine.presets()["gallery/cliff-throw"], { offsets: {} }));
  await says(page, "This is the true path");
  await settle(page);
  await drag(page, page.locator(".action-stage .action-handle").nth(2), -20, 30);
  await says(page, "More action");
  await page.keyboard.press("Control+z");
  await says(page, "This is the true path");
  await page.getByRole("tab", { name: "Values" }).click();
  await page.locator(".action-stage").waitFor({ state: "detached" });
});

test("the paths follow a slider in Present", async () => {
  const model = {
    coordinates: ["x"],
    parameters: { w: { value: 1, min: 1, max: 2 } },
    lagrangian: "(x_dot^2 - w^2*x^2)/2",
  };
  const page = await open(explaining({ ...SPRING, model }, { end: 2, offsets: { x: [0.5] } }));
  await says(page, "More action");
  await page.getByRole("button", { name: /^Present/ }).click();
  await page.locator('.present .value-row[data-name="w"]').getByRole("slider").press("End");
  await says(page, "Less action than the true path");
});

test("a finger drags a handle on a phone", async () => {
  const page = await open(explaining(SPRING, { end: 2, offsets: { x: [0] } }), PHONE);
  const { x, y } = await centreOf(handle(page));
  const session = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", [{ x, y }]);
  await touch("touchMove", [{ x, y: y + 30 }]);
  await touch("touchEnd", []);
  await says(page, "More action");
  await assertSineAction(page, 2);
});

test("a damped model is told why it has no trial paths, and nonsense in a link is passed over", async () => {
  const damped = await open(explaining({ ...SPRING, model: { ...SPRING.model, dissipation: "x_dot^2" } }));
  await damped
    .locator(".explain")
    .getByText(/damping or an applied force acts/)
    .waitFor();
  await damped.getByRole("link", { name: "the simple pendulum" }).click();
  await says(damped, "More action");
  const page = await open(explaining(SPRING, { end: 1e99, coordinate: 3, offsets: { y: [1], x: "no" } }));
  await says(page, "This is the true path");
});
