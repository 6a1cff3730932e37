import assert from "node:assert/strict";
import { test } from "node:test";
import { assertMeetsWcag } from "./accessible.ts";
import { assertNear } from "./explore-support.ts";
import { download, fill } from "./export-support.ts";
import { button, linkTo, settle, timeline, timeOf, typeValue, useSite } from "./site.ts";

const open = useSite();
/** The palette's blue, orange and grey, the last as a ghost's faint disc shows it. */
const COLORS = { live: [0, 114, 178], kept: [221, 126, 51], ghost: [184, 188, 194] };

/** It lands at t = v sin(alpha)/5, having come v^2 sin(2 alpha)/10. */
const THROW = {
  model: {
    coordinates: ["x", "y"],
    parameters: { alpha: { value: "60 deg", unit: "rad" }, v: 4, w: { value: 1, unit: "rad/s" } },
    lagrangian: "(x'^2 + y'^2)/2 - 10*y",
    scene: [{ type: "mass", at: ["x", "y"], name: "ball", radius: 0.06 }],
  },
  initial: { x_dot: "v*cos(alpha)", y_dot: "v*sin(alpha)" },
  duration: 2,
  events: [{ when: "y", direction: "down", stop: true }],
};
const throwWith = (view, keys = {}) => linkTo({ ...THROW, ...keys, view: { angles: "deg", ...view } });
const label = (page, place) => page.getByLabel(`Label of kept run ${place}`);
const labelled = (page, text) => page.getByPlaceholder(text, { exact: true }).waitFor();

// As text, since the test runner adds helpers to functions that the page does not have.
const FIND_DISC = `(color) => {
  const canvas = document.querySelector(".stage-canvas canvas");
  const { width, height } = canvas;
  const pen = new OffscreenCanvas(width, height).getContext("2d");
  pen.drawImage(canvas, 0, 0);
  const { data } = pen.getImageData(0, 0, width, height);
  const has = (i) => color.every((part, k) => Math.abs(data[4 * i + k] - part) < 8);
  let [x, y, count] = [0, 0, 0];
  for (let i = 0; i < width * height; i++) {
    if (![0, -3, 3, -3 * width, 3 * width, 3 * width + 3, 3 * width - 3].every((by) => has(i + by))) continue;
    [x, y, count] = [x + (i % width), y + Math.floor(i / width), count + 1];
  }
  return count > 0 ? { x: x / count, y: y / count } : null;
}`;

/** The middle of the disc of this colour, or null if none is in the picture. */
async function discOf(page, run) {
  await settle(page);
  return page.evaluate(`(${FIND_DISC})(${JSON.stringify(COLORS[run])})`);
}

async function goTo(page, time) {
  await settle(page);
  await timeline(page).fill(String(time));
}

test("a kept run is labelled, framed, played to its own end, exported, and removed and brought back", async () => {
  const page = await open(throwWith({ plots: [{ y: ["y"] }] }));
  await button(page, "Keep this run").click();
  await typeValue(page, "alpha", "15");
  await labelled(page, "α = 60°");
  await page.locator(".legend").getByText("α = 60°").waitFor();

  await button(page, "Play").click();
  await button(page, "Pause").waitFor();
  await button(page, "Play").waitFor();
  assertNear(await timeOf(page), 0.8 * Math.sin(Math.PI / 3), 1e-6);
  const [live, kept] = [await discOf(page, "live"), await discOf(page, "kept")];
  assertNear(kept.y, live.y, 1.5);
  await goTo(page, 0);
  const start = await discOf(page, "live");
  assertNear((kept.x - start.x) / (live.x - start.x), Math.sqrt(3), 0.02);

  await label(page, 1).fill("Steep <b>");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await label(page, 1).waitFor({ state: "detached" });
  await page.keyboard.press("Control+z");
  await labelled(page, "Steep <b>");
  await assertMeetsWcag(page, "main");
  await fill(page, "Plot", { Format: "svg" });
  assert.match((await download(page)).bytes.toString(), /y, Steep &#60;b/);
});

test("four runs are kept by keyboard, survive a reload, and one that the model refuses says why", async () => {
  const page = await open(throwWith({ kept: [{ parameters: { gone: 1 } }] }));
  await page.getByText("“Run 1” cannot run.").waitFor();
  for (const speed of ["5", "6", "7"]) {
    await button(page, "Keep this run").press("Enter");
    await typeValue(page, "v", speed);
  }
  await button(page, "Four runs are kept: remove one").waitFor();
  await button(page, "Remove Run 1").press("Space");
  await button(page, "Keep this run").waitFor();
  await page.reload();
  for (const speed of [4, 5, 6]) await labelled(page, `v = ${speed}`);
});

test("an embed shows its kept runs, and lets them be changed only if it has the button", async () => {
  const kept = [{ parameters: { v: 5 } }];
  const fixed = await open(`${throwWith({ kept })}&embed=1&t=2`);
  await fixed.locator(".stage-key").getByText("v = 5").waitFor();
  assert.ok(await discOf(fixed, "kept"));
  assert.equal(await fixed.locator(".stage-key").locator("button, input").count(), 0);

  const free = await open(`${throwWith({ kept, embed: { buttons: ["keep"] } })}&embed=1`);
  await button(free, "Keep this run").click();
  await labelled(free, "v = 4");
  await assertMeetsWcag(free, "main");
});

test("the camera draws back for a ghost that strays", async () => {
  const scene = [{ type: "mass", at: ["x", "x'"], trail: false }];
  const spring = { model: { coordinates: ["x"], lagrangian: "x'^2 - x^2", scene }, initial: { x: 1 } };
  // Its circle grows by 1.04^(50/2), to 2.7 times the true one.
  const page = await open(`${linkTo({ ...spring, view: { ghost: { method: "euler", step: 0.2 } } })}&t=8`);
  assert.ok(await discOf(page, "ghost"));
});

test("the view rides in a ready frame or a typed one, also in an embed", async () => {
  const page = await open(`${throwWith({})}&t=0`);
  const places = async () => {
    await goTo(page, 0);
    const first = await discOf(page, "live");
    await goTo(page, 0.6);
    const last = await discOf(page, "live");
    return [last.x - first.x, first.y - last.y];
  };
  const menu = page.getByLabel("Show and follow");
  const frame = page.getByRole("combobox", { name: "Frame" });
  await menu.click();
  await frame.selectOption("Moving with ball");
  await page.getByText("Frame: origin at ball").waitFor();
  assertNear(Math.hypot(...(await places())), 0, 0.5);

  await menu.press("Enter");
  await frame.press("End");
  await page.keyboard.press("Tab");
  await page.keyboard.type("(u*t, 0)");
  await page.keyboard.press("Enter");
  await page.getByRole("alert").getByText(/\bu\b/).waitFor();
  await assertMeetsWcag(page, "main");
  await page.getByLabel("Origin").fill("(2*t, 0)");
  await page.keyboard.press("Enter");
  await page.keyboard.press("Escape");
  // A runner who keeps under the ball sees it go straight up and down.
  const [across, up] = await places();
  assertNear(across, 0, 0.5);
  assert.ok(up > 20);

  const embed = await open(`${throwWith({ frame: { angle: "w*t" } })}&embed=1`);
  await embed.getByText("Frame: turned by w*t").waitFor();
  const broken = await open(throwWith({ frame: { origin: "gone" } }));
  await broken.getByText("The view stays at rest.").waitFor();
  assert.ok(await discOf(broken, "live"));
});
