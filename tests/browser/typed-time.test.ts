import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible } from "./accessible.ts";
import { assertNear } from "./explore-support.ts";
import { CLIFF, parabola } from "./questions-support.ts";
import { linkTo, reading, settle, timeOf, useSite } from "./site.ts";

const open = useSite();

const oscillator = {
  model: {
    coordinates: [{ name: "x", unit: "m" }],
    parameters: { w: { value: 2, unit: "1/s" } },
    lagrangian: "x'^2/2 - w^2 x^2/2",
  },
  initial: { x: 1 },
  view: { plots: [{ y: ["x"] }] },
};

const timeBox = (page) => page.getByRole("textbox", { name: "Time, in s" });

async function typeTime(page, text) {
  await timeBox(page).waitFor();
  await page.keyboard.type(`${text}\n`);
  await settle(page);
}

test("a time is typed as a number, with a unit or as a formula, also past the duration", async () => {
  const page = await open(linkTo(oscillator));
  await page.getByTitle("Type a time").click();
  for (const [text, time] of [
    ["1,5", 1.5],
    ["250 ms", 0.25],
    ["pi/w", Math.PI / 2],
    ["1 min", 60],
    ["0", 0],
  ] as const) {
    await typeTime(page, text);
    assertNear(await timeOf(page), time, 1e-9);
    assertNear(await reading(page, "x"), Math.cos(2 * time), 2e-3);
    // The focus is back on the reading.
    await page.keyboard.press("Enter");
  }
});

test("a time that makes no sense stays in its box, with the reason", async () => {
  const page = await open(`${linkTo(oscillator)}&t=1`);
  for (const [text, reason] of [
    ["3 kg", /kg/],
    ["-2", /starts at 0/],
    ["soon", /soon/],
  ] as const) {
    await page.getByTitle("Type a time").click();
    await typeTime(page, text);
    assert.match(await page.getByRole("alert").innerText(), reason);
    assert.equal(await timeBox(page).inputValue(), text);
    if (text === "soon") await assertAccessible(page, ".transport");
    await page.keyboard.press("Escape");
    assert.equal(await timeOf(page), 1);
  }
});

test("the compact player takes a time too, and one past the end shows the end", async () => {
  const page = await open(`${CLIFF}&embed=1`);
  await page.getByTitle("Type a time").click();
  await typeTime(page, "8");
  assertNear(await timeOf(page), parabola().flight, 1e-6);
});
