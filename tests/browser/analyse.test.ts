import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { engine } from "../engine/support.ts";
import { assertAccessible } from "./accessible.ts";
import { angleOf, assertNear, pendulum, tab } from "./explore-support.ts";
import { button, linkTo, stagePicture, typeValue, useSite } from "./site.ts";

const open = useSite();
const swinging = { ...pendulum, initial: { theta: 1 }, duration: 5 };
const analysing = (scenario, kind, settings = {}) =>
  linkTo({ ...scenario, view: { analysis: { kind, [kind]: settings } } });
const chart = (page) => page.locator(".lab-chart");
const says = (page, text) => page.locator('.lab-summary[aria-busy="false"]', { hasText: text }).waitFor();

async function set(page, label, text) {
  await page.locator("#panel-analysis").getByLabel(label).fill(text);
  await page.keyboard.press("Enter");
}

async function download(page, name) {
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name }).click(),
  ]);
  return readFile(await file.path());
}

async function csvRows(page) {
  const lines = String(await download(page, /as CSV$/))
    .trim()
    .split("\n");
  return lines.slice(1).map((line) => line.split(",").map(Number.parseFloat));
}

test("each analysis shows a result as soon as it is chosen", async () => {
  const page = await open(linkTo({ ...swinging, initial: { theta: 0.001 } }));
  await tab(page, "Analyse").click();
  const expected = {
    Swings: /5 swings of θ is 10\.0303/,
    "Poincaré section": /50 points from 1 orbit/,
    "Lyapunov exponent": /λ = −?(0\.0|[\d.]+e−).*variational/,
    Twins: /10 twins differ in θ/,
    "Normal modes": /stable, at θ\s=\s0\s/,
    "Periodic orbit": /period of 2\.00606/,
    "Conserved quantities": /energy is conserved/,
    Spectrum: /peak of θ is at 3\.132/,
    Sweep: /100 runs: period of θ/,
  };
  for (const [name, text] of Object.entries(expected)) {
    await button(page, name).click();
    await says(page, text);
  }
  await button(page, "Close the analysis").click();
  await page.locator(".lab").waitFor({ state: "detached" });
});

test("settings are checked, keep what was typed, and travel in the link", async () => {
  const page = await open(analysing(swinging, "swings", { count: -3, coordinate: { no: "text" } }));
  await says(page, "5 swings");
  await set(page, "Swings", "2.5");
  await page.getByText("a whole number from 1 to 1000").waitFor();
  await set(page, "Swings", "2");
  await set(page, "Coordinate", "thetta");
  await page
    .locator(".lab")
    .getByRole("alert")
    .getByText(/thetta/)
    .waitFor();
  assert.equal(await page.getByLabel("Coordinate").inputValue(), "thetta");
  await set(page, "Coordinate", "");
  await says(page, "2 swings");
  const address = page.url();
  await set(page, "Swings", "3");
  await page.waitForURL((url) => url.href !== address);
  await says(page, "3 swings");
  await button(page, "Swings").click();
  await page.reload();
  await says(page, "3 swings");
  assert.equal(await tab(page, "Analyse").getAttribute("aria-selected"), "true");
});

test("a section gains an orbit from a click or a key, and keeps those that it has", async () => {
  const page = await open(
    "#preset=lab/henon-heiles-section&view.analysis.poincare.orbits=4&view.analysis.poincare.duration=300",
  );
  await says(page, "from 4 orbits");
  const [before, picture] = [await csvRows(page), await stagePicture(page)];
  await chart(page).click();
  await says(page, "from 5 orbits");
  assert.notDeepEqual(await stagePicture(page), picture);
  await chart(page).press("Shift+ArrowRight");
  await chart(page).press("Enter");
  await says(page, "from 6 orbits");
  assert.deepEqual((await csvRows(page)).slice(0, before.length), before);
  const { width } = await chart(page).boundingBox();
  await chart(page).click({ position: { x: width - 17, y: 11 } });
  await page.getByText("no motion at this energy").waitFor();
  await assertAccessible(page, ".lab, .panels");
});

test("a mode plays, twins are drawn, and an analysis that does not apply says why", async () => {
  const page = await open(analysing(swinging, "modes", { amplitude: 0.25 }));
  await button(page, "Play mode 1").click();
  assertNear(await angleOf(page), 0.25);
  await assertAccessible(page, ".lab, .panels");

  const alone = await stagePicture(page);
  await button(page, "Twins").click();
  await set(page, "Offset", "0.2");
  await says(page, "starts at 0.2");
  assert.match(String(await download(page, /as CSV$/)), /^t,twin 2,twin 3,/);
  assert.notDeepEqual(await stagePicture(page), alone);
  await button(page, "Normal modes").click();
  await says(page, "equilibrium");
  assert.deepEqual(await stagePicture(page), alone);

  await page.evaluate("location.hash = 'preset=gallery/driven-pendulum&view.analysis.kind=modes'");
  await page
    .locator(".lab")
    .getByRole("alert")
    .getByText(/\bt\b|time/)
    .waitFor();
});

test("a periodic orbit shows its multipliers, and plays", async () => {
  const page = await open(analysing(engine.presets()["gallery/rimless-wheel"], "periodic"));
  await says(page, "asymptotically stable");
  // A strike keeps cos(45°) of the speed, and the multiplier is its square.
  await page.getByRole("row", { name: "2 0.5 0.5 0" }).waitFor();
  await assertAccessible(page, ".lab, .panels");
  await page.locator("#panel-analysis").getByLabel("Show").selectOption("multipliers");
  await page.getByText("unit circle").waitFor();
  await chart(page).click();
  assertNear(await angleOf(page), 0.1 - Math.PI / 8);
  await set(page, "Section", "theta = 2");
  await page.locator(".lab").getByRole("alert").getByText("never crossed").waitFor();
});

test("modes are found about a steady motion, and sweeps read orbits and eigenvalues", async () => {
  const cone = {
    model: "spherical-pendulum",
    parameters: { l: 1, g: 2 },
    initial: { theta: "pi/3", phi_dot: 2 },
  };
  const page = await open(analysing(cone, "modes"));
  await says(page, "equilibrium");
  await page.getByLabel("About steady motion").selectOption("Yes");
  await says(page, "has no mode that grows");
  await page.getByRole("cell", { name: "2.64575" }).waitFor();

  const model = {
    coordinates: ["x"],
    parameters: { w: 1, F: 1 },
    equations: ["x'' + 3 x' + 2 x = F cos(w t)"],
  };
  const across = { x: "w", xFrom: 1, xTo: 2, xCount: 2 };
  const response = await open(
    analysing({ model }, "sweep", { ...across, measure: "periodic", by: "period", period: "2 pi/w" }),
  );
  await says(response, "amplitude of x against w");
  assertNear((await csvRows(response))[0][1], 1 / Math.sqrt(10));
  const free = { model: { ...model, equations: ["x'' + 3 x' + 2 w x = 0"] } };
  const roots = await open(analysing(free, "sweep", { ...across, measure: "eigenvalues" }));
  await says(roots, "real parts of the eigenvalues");
  assert.deepEqual(
    (await csvRows(roots)).map(([, part]) => Number(part.toFixed(6))),
    [-1, -2, -1.5, -1.5],
  );
});

test("a map is the engine's own with one worker, three or none", async () => {
  const scenario = { ...engine.presets()["lab/flip-time"], duration: 3 };
  const axis = (name) => ({ name, from: -3.1, to: 3.1, count: 11 });
  const measure = { kind: "event", when: ["theta1^2 = pi^2", "theta2^2 = pi^2"] };
  const { values } = engine.sweep(scenario, { x: axis("theta1"), y: axis("theta2"), measure });
  assert.ok(values.some(Number.isFinite) && values.some(Number.isNaN));
  for (const count of [1, 3, 0]) {
    const script = count
      ? `Object.defineProperty(navigator, "hardwareConcurrency", { value: ${count} });
         const post = Worker.prototype.postMessage;
         Worker.prototype.postMessage = function (call) { window.shared ||= call.method; post.call(this, call); };`
      : "window.Worker = function () { throw new Error('No workers here.'); }";
    const link =
      "#preset=lab/flip-time&duration=3&view.analysis.sweep.xCount=11&view.analysis.sweep.yCount=2";
    const page = await open(link, { prepare: (page) => page.addInitScript(script) });
    await says(page, "22 runs");
    // The page may finish so small a map before a worker has started.
    for (let rows = 12; count > 0 && !(await page.evaluate("window.shared")); rows++) {
      await set(page, "Up: Values", String(rows));
      await says(page, `${11 * rows} runs`);
    }
    await set(page, "Up: Values", "11");
    await says(page, "121 runs");
    assert.deepEqual(
      (await csvRows(page)).map((row) => row[2]),
      [...values],
    );
    await page.close();
  }
});

test("a map marks failed cells, opens a cell's run, exports, and follows other values", async () => {
  const model = {
    ...swinging.model,
    parameters: { g: 9.81, k: 1 },
    lagrangian: "theta_dot^2/2 - sqrt(k)*g*y",
  };
  const settings = { xFrom: 0.5, xTo: 1.5, xCount: 3, y: "k", yFrom: -1, yTo: 3, yCount: 3 };
  const page = await open(analysing({ ...swinging, model }, "sweep", settings));
  await says(page, "9 runs");
  assert.match(await page.locator(".lab").innerText(), /failed.*3 runs failed/s);
  const before = await csvRows(page);
  await chart(page).press("ArrowRight");
  await page.getByText(/θ = 1\.5 rad, k = 1: 2\.33/).waitFor();
  await chart(page).press("Enter");
  assertNear(await angleOf(page), 1.5);
  assert.equal(await page.locator(".lab-played").count(), 1);
  await assertAccessible(page, ".lab, .panels");

  await button(page, "Export Sweep").click();
  assert.equal(String((await download(page, /^Download/)).subarray(1, 4)), "PNG");
  await page.keyboard.press("Escape");
  await button(page, "Swings").click();
  await says(page, /2\.33\d* s a swing/);
  await button(page, "Sweep").click();
  await tab(page, "Values").click();
  await typeValue(page, "g", "39.24");
  await says(page, "9 runs");
  await chart(page).press("ArrowRight");
  await page.getByText(/k = 1: 1\.16/).waitFor();
  await says(page, "9 runs");
  assertNear((await csvRows(page))[3][2], before[3][2] / 2, 1e-9);
});

test("a long analysis can be stopped and continued", async () => {
  const page = await open(analysing(swinging, "lyapunov", { duration: 1e6 }));
  await page.getByText("So far").waitFor();
  await button(page, "Stop the analysis").click();
  const rows = await csvRows(page);
  await stagePicture(page);
  assert.deepEqual(await csvRows(page), rows);
  await button(page, "Continue the analysis").click();
  await button(page, "Stop the analysis").waitFor();
});

test("a misread formula, uneven swings and a sweep's doubts are shown", async () => {
  const model = {
    coordinates: ["theta"],
    parameters: { k: 1 },
    definitions: { x: "sin(theta)" },
    lagrangian: "theta_dot^2/2 + k[2] cos(theta)",
  };
  const wide = { model, initial: { theta: 2.2 }, duration: 5, events: [{ when: "theta - 3", stop: true }] };
  const swings = await open(analysing(wide, "swings", { coordinate: "x" }));
  await swings.getByText("The turns of x are uneven").first().waitFor();
  await swings.getByText("k[2] is read as a product").first().waitFor();
  const settings = { measure: "final", x: "theta", xFrom: 1, xTo: 2, xCount: 3 };
  const sweep = await open(analysing(wide, "sweep", settings));
  await sweep.getByText("3 runs gave a doubtful value").first().waitFor();
});
