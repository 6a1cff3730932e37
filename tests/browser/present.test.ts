import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "./accessible.ts";
import { assertNear, pendulum, stage } from "./explore-support.ts";
import { answerOf, CLIFF, parabola } from "./questions-support.ts";
import { box, button, linkTo, settle, timeOf, useSite, valueRow } from "./site.ts";

const open = useSite();
const HALL = { viewport: { width: 1280, height: 912 } };

/** It passes x = 1 and x = 2 at 0.25 s and 0.5 s, and stops at 0.75 s. */
const runner = {
  model: { coordinates: ["x"], parameters: { m: 1 }, lagrangian: "m x'^2/2" },
  initial: { x: 0, x_dot: 4 },
  events: [
    { name: "gate", when: "x - 1" },
    { name: "bridge", when: "x - 2" },
    { name: "goal", when: "x - 3", stop: true },
  ],
};

const refuseFullScreen = (page) =>
  page.addInitScript("Element.prototype.requestFullscreen = () => Promise.reject(new TypeError('refused'))");
const slide = (page) => page.getByRole("main", { name: "Presentation" });
const shownSliders = (page) =>
  page.locator(".present .value-row").evaluateAll((rows) => rows.map((row) => row.dataset.name));
const isFocused = (locator) => locator.evaluate((element) => element === document.activeElement);

async function present(page) {
  await button(page, "Present").click();
  await slide(page).waitFor();
  await settle(page);
}

test("Present is full screen and large, and what is chosen for it travels in the link", async () => {
  const page = await open(CLIFF, HALL);
  const legendSize = () =>
    page
      .locator(".legend")
      .first()
      .evaluate((legend) => Number.parseFloat(getComputedStyle(legend).fontSize));
  const usual = await legendSize();
  await present(page);
  await page.waitForFunction(() => document.fullscreenElement);
  assert.ok((await legendSize()) > 1.6 * usual);
  assert.deepEqual(await shownSliders(page), ["alpha", "v", "h"]);
  assertNear(await answerOf(page, "range"), parabola().range);

  // The cursor and the pointer agree about a magnified chart.
  const chart = await page.locator(".plot-layer").first().boundingBox();
  const x = chart.x + 0.3 * chart.width;
  await page.mouse.click(x, chart.y + chart.height / 2);
  assert.ok((await timeOf(page)) > 0);
  const cursor = await page.locator(".plot-cursor").first().boundingBox();
  assertNear(cursor.x + cursor.width / 2, x, 2);

  await page.getByLabel("Choose what to show").click();
  for (const name of [/^Speed of the throw/, /^Gravity/, /^Answers/])
    await page.getByRole("checkbox", { name }).click();
  await page.getByRole("group", { name: "Plots" }).getByRole("checkbox").first().click();
  await assertAccessible(page, "body");
  await button(page, "Stop presenting").click();
  await page.waitForFunction(() => !document.fullscreenElement);
  assert.equal(await legendSize(), usual);

  // The chosen plot moves up the list, and stays chosen.
  await page.getByRole("button", { name: /^Remove Distance/ }).click();
  await page.reload();
  await present(page);
  assert.deepEqual(await shownSliders(page), ["alpha", "h", "g"]);
  assert.equal(await page.locator(".plot").count(), 1);
  assert.equal(await page.locator(".answers").count(), 0);

  // As the browser does on Escape.
  await page.evaluate("document.exitFullscreen()");
  await slide(page).waitFor({ state: "detached" });
});

test("a clicker steps through the events, blanks, leaves and returns, with full screen refused", async () => {
  const page = await open(linkTo(runner), { prepare: refuseFullScreen });
  await button(page, "Present").press("Enter");
  await button(page, "Next: Play to gate").waitFor();
  assert.ok(await isFocused(slide(page)));
  for (const [key, cue, time] of [
    ["PageDown", "Next: Play to bridge", 0.25],
    ["ArrowRight", "Next: Play to goal", 0.5],
    ["PageUp", "Next: Play to bridge", 0.25],
    ["Space", "Next: To the start", 0.75],
    ["ArrowLeft", "Previous: Back to gate", 0.5],
    ["F5", "Next: To the start", 0.75],
    ["PageDown", "Next: Play to gate", 0],
  ] as const) {
    await page.keyboard.press(key);
    await button(page, cue).waitFor();
    assertNear(await timeOf(page), time, 1e-9);
  }

  for (const key of ["b", "."]) {
    await page.keyboard.press(key);
    await page.locator(".present-blank").waitFor();
    await page.keyboard.press("PageDown");
    await page.locator(".present-blank").waitFor({ state: "detached" });
    assert.equal(await timeOf(page), 0);
  }

  await page.keyboard.press("Escape");
  await slide(page).waitFor({ state: "detached" });
  assert.ok(await isFocused(button(page, "Present")));
  await page.keyboard.press("F5");
  await slide(page).waitFor();
});

test("a slider keeps the arrows only if the keyboard reached it, and Escape closes one thing at a time", async () => {
  const page = await open(linkTo(runner), { prepare: refuseFullScreen });
  await present(page);
  const mass = box(slide(page), "m");
  await valueRow(slide(page), "m").getByRole("slider").click();
  const clicked = await mass.inputValue();
  await page.keyboard.press("ArrowRight");
  await button(page, "Next: Play to bridge").waitFor();
  assert.equal(await mass.inputValue(), clicked);

  for (const key of ["Tab", "Shift+Tab", "ArrowRight"]) await page.keyboard.press(key);
  await settle(page);
  assert.ok(Number(await mass.inputValue()) > Number(clicked));
  assertNear(await timeOf(page), 0.25, 1e-9);

  await mass.fill("b");
  await page.keyboard.press("Escape");
  await page.getByLabel("Choose what to show").press("Enter");
  await page.getByRole("checkbox", { name: "Pause at events" }).press("Space");
  await page.keyboard.press("Escape");
  await button(page, "Next: Play").waitFor();
  assert.equal(await page.locator(".present details[open], .present-blank").count(), 0);
});

test("a body can be dragged on the magnified stage", async () => {
  const page = await open(linkTo(pendulum), HALL);
  await present(page);
  const { x, y, width, height } = await stage(page).boundingBox();
  const [middle, unit] = [{ x: x + width / 2, y: y + height / 2 }, Math.min(width, height) / 4];
  await page.mouse.move(middle.x, middle.y + unit);
  await page.mouse.down();
  await page.mouse.move(middle.x + unit, middle.y + unit, { steps: 3 });
  await page.mouse.up();
  await settle(page);
  assertNear(Number(await box(slide(page), "theta").inputValue()), Math.PI / 4);
});
