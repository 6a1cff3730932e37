import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { engine } from "../engine/support.ts";
import { assertAccessible } from "./accessible.ts";
import { assertNear, numberIn, pendulum, tab } from "./explore-support.ts";
import { answerOf, CLIFF, PHONE, parabola } from "./questions-support.ts";
import { button, linkTo, typeValue, useSite } from "./site.ts";

const open = useSite();
const cliff = engine.presets()["gallery/cliff-throw"];
const analysing = (kind, settings, scenario = cliff, view = {}) =>
  linkTo({ ...scenario, view: { angles: "deg", analysis: { kind, [kind]: settings }, ...view } });
const says = (page, text) => page.locator('.lab-summary[aria-busy="false"]', { hasText: text }).waitFor();
const refuses = (page, text) => page.locator(".lab").getByRole("alert").filter({ hasText: text }).waitFor();
const setting = (page, label) => page.locator("#panel-analysis").getByLabel(label);
const found = async (page) =>
  (await page.locator(".lab-adoption strong").innerText()).split("=").slice(1).map(numberIn);

async function set(page, label, text) {
  await page.getByRole("textbox", { name: label }).fill(text);
  await page.keyboard.press("Enter");
}

async function csvOf(page) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: /as CSV$/ }).click(),
  ]);
  const [head, ...lines] = (await readFile(await file.path(), "utf8")).trim().split(/\r?\n/);
  return { head, rows: lines.map((line) => line.split(",").map(Number.parseFloat)) };
}

test("the longest throw is found, adopted by a click, and undone", async () => {
  const page = await open(CLIFF);
  await tab(page, "Analyse").click();
  await button(page, "Solve").click();
  await says(page, "The greatest range");
  const degrees = (180 / Math.PI) * Math.atan(15 / Math.sqrt(15 ** 2 + 2 * 9.81 * 10));
  assertNear((await found(page))[0], degrees, 1e-3);
  await assertAccessible(page, ".lab, .panels");
  await button(page, "Adopt").click();
  assertNear(await answerOf(page, "range"), parabola({ degrees }).range, 1e-3);
  await button(page, "Adopted").waitFor();
  await page.keyboard.press("Control+z");
  await button(page, "Adopt").waitFor();
  assertNear(await answerOf(page, "range"), parabola().range, 1e-3);
  await set(page, "Value 1: To", "20");
  await says(page, "at the end of the range");
  assertNear((await found(page))[0], 20, 1e-4);
});

test("two values meet two conditions, by keyboard", async () => {
  const page = await open(analysing("solve", { goal: "want" }));
  await refuses(page, "Want: type an equation");
  await setting(page, "Value 2: Vary").selectOption("v");
  const { range, flight } = parabola({ degrees: 30, v: 20 });
  await set(page, "Want", `range = ${range}; flight = ${flight}`);
  await says(page, "flight =");
  const [degrees, v] = await found(page);
  assertNear(degrees, 30, 1e-4);
  assertNear(v, 20, 1e-4);
  await button(page, "Adopt").press("Enter");
  assertNear(await answerOf(page, "flight"), flight, 1e-4);
});

test("a jump is no solution, a condition's change is adopted by touch, and a lock holds", async () => {
  const page = await open(analysing("solve", { want: "floor(top) = 20.5", vary1: "h" }), PHONE);
  await refuses(page, "jumps across the target");
  assert.equal(await button(page, "Adopt").count(), 0);
  await set(page, "Want", "top > 20");
  await says(page, "begins to hold");
  await button(page, "Adopt").tap();
  assertNear(await answerOf(page, "top"), 20, 1e-3);
  const locked = await open(analysing("solve", {}, cliff, { embed: { locked: ["alpha"] } }));
  await button(locked, "Adopt").click();
  await refuses(locked, "alpha is locked");
});

test("a long search can be stopped, and an earlier result cannot be adopted meanwhile", async () => {
  const model = { ...pendulum.model, parameters: { g: 9.81, T: 1 } };
  const scenario = { model, initial: { theta: 1 }, duration: "T" };
  const page = await open(analysing("solve", { goal: "minimize", best: "final(theta)" }, scenario));
  await says(page, "The least final(theta)");
  await tab(page, "Values").click();
  await typeValue(page, "T", "10000");
  await button(page, "Stop the analysis").click();
  await button(page, "Continue the analysis").waitFor();
  assert.equal(await button(page, "Adopt").getAttribute("aria-disabled"), "true");
  assert.deepEqual(await found(page), []);
});

test("a sweep takes several questions and a theory, in its key, readout and CSV", async () => {
  const page = await open(analysing("sweep", { x: "h", xFrom: 1, xTo: 40, xCount: 40 }));
  await says(page, "40 runs: Range against h");
  await set(page, "Questions", "top; dive");
  await set(page, "Theory", "h + v^2 sin(alfa)^2/(2 g)");
  await refuses(page, /Theory: .*alfa/);
  await set(page, "Theory", "h + v^2 sin(alpha)^2/(2 g)");
  await says(page, "Greatest height, Angle of impact against h");
  const key = await page.locator(".lab-key li").allInnerTexts();
  assert.deepEqual(key, ["Greatest height (m)", "Angle of impact (°)", "theory: h + v^2 sin(alpha)^2/(2 g)"]);
  const { head, rows } = await csvOf(page);
  assert.equal(head, "h,top,dive,h + v^2 sin(alpha)^2/(2 g),cell failed");
  assert.equal(rows.length, 40);
  for (const [h, top, dive, theory] of rows) {
    assertNear(top, parabola({ h }).top, 1e-7);
    assertNear(dive, parabola({ h }).dive, 1e-7);
    assertNear(theory, top, 1e-7);
  }
  await page.locator(".lab-chart").press("ArrowLeft");
  await page.locator(".lab-readout").getByText("h = 20 m: Greatest height = 26.73 m").waitFor();
  await page.keyboard.press("Enter");
  assertNear(await answerOf(page, "top"), parabola({ h: 20 }).top, 1e-3);
  await assertAccessible(page, ".lab, .panels");
});

test("a map is coloured by the question that is chosen", async () => {
  const axes = { x: "h", xCount: 5, y: "v", yCount: 5 };
  const page = await open(analysing("sweep", { ask: "range; flight", ...axes }), PHONE);
  await says(page, "25 runs: Range against h and v");
  await page.getByLabel("Colour by").selectOption({ label: "Time of flight" });
  await says(page, "25 runs: Time of flight against");
  await page.locator(".lab-scale").getByText("Time of flight (s)").waitFor();
  await page.locator(".lab-chart").tap();
  const flight = parabola({ h: 20.5, v: 15.5 }).flight;
  await page
    .locator(".lab-readout")
    .getByText(`Time of flight = ${flight.toPrecision(4)} s`)
    .waitFor();
  assertNear(await answerOf(page, "flight"), flight, 1e-4);
});
