import assert from "node:assert/strict";
import { test } from "node:test";
import { engine, near } from "../engine/support.ts";
import { createRandom } from "../trust/random.ts";
import { evenTimes, fitFrom, gaussian, madeUpReadings } from "./readings.ts";

const SPRING = {
  model: {
    coordinates: [{ name: "x", unit: "m" }],
    parameters: { k: 25, m: 1, b: 0.1, spare: 3 },
    lagrangian: "m x'^2/2 - k x^2/2",
    dissipation: "b x'^2/2",
  },
  initial: { x: 0.5 },
  duration: 1,
};
const OMEGA = Math.sqrt(25 - 0.05 ** 2);
const springAt = (t) =>
  0.5 * Math.exp(-0.05 * t) * (Math.cos(OMEGA * t) + (0.05 / OMEGA) * Math.sin(OMEGA * t));
const springReadings = (times) => ({ times, match: [{ formula: "x", values: times.map(springAt) }] });
const SHORT = springReadings(evenTimes(0, 5, 100));

const ball = (e) => ({
  model: {
    coordinates: ["y"],
    parameters: { g: 9.81, e },
    lagrangian: "y'^2/2 - g y",
    contacts: [{ name: "floor", gap: "y", restitution: "e" }],
  },
  initial: { y: 1 },
});

function noiseOf(size, seed = 1) {
  const random = createRandom(seed);
  return () => size * gaussian(random);
}

function recovers(result, truths, tolerance) {
  assert.ok(result.converged, result.warnings.join());
  for (const [name, truth] of Object.entries(truths)) near(result.values[name], truth, tolerance);
}

test("eighty swings are fitted from 30% off and from 0, past the duration", () => {
  const readings = springReadings(evenTimes(0, 100, 1500));
  for (const guess of [
    { k: 17.5, b: 0.13, x: 0.35, x_dot: 1 },
    { k: 32.5, b: 0, x: 0, x_dot: 0 },
  ]) {
    const result = fitFrom(SPRING, guess, readings);
    recovers(result, { k: 25, b: 0.1, x: 0.5, x_dot: 0 }, 1e-9);
    assert.deepEqual(result.warnings, []);
    assert.equal(result.scenario.parameters.k, result.values.k);
  }
});

test("readings that begin twenty swings after the start are fitted", () => {
  const readings = { ...springReadings(evenTimes(0, 30, 600)), from: 25 };
  const result = fitFrom(SPRING, { k: 32, b: 0.07, x: 0.6, x_dot: 0 }, readings);
  recovers(result, { k: 25, b: 0.1, x: 0.5, x_dot: 0 }, 1e-7);
  assert.ok(result.times[0] >= 25);
});

test("a chaotic record is fitted, though it magnifies a change a million times, and a longer one as far as can be", () => {
  const model = {
    states: ["x", "y", "z"],
    parameters: { s: 10, r: 28, b: 2.667 },
    equations: ["x' = s (y - x)", "y' = x (r - z) - y", "z' = x y - b z"],
  };
  const lorenz = { model, initial: { x: -5, y: -7, z: 20 } };
  const readings = madeUpReadings(lorenz, ["x"], evenTimes(0, 18, 600), noiseOf(0.1));
  const result = fitFrom(lorenz, { s: 13, r: 20, b: 3.4, x: -6 }, readings);
  recovers(result, { s: 10, r: 28, b: 2.667, x: -5 }, 0.1);
  near(result.rms, 0.1, 0.01);
  assert.deepEqual(result.warnings, []);
  const longer = madeUpReadings(lorenz, ["x"], evenTimes(0, 60, 2000), noiseOf(0.1));
  const part = fitFrom(lorenz, { s: 13, r: 20, b: 3.4, x: -6 }, longer);
  recovers(part, { s: 10, r: 28, b: 2.667, x: -5 }, 0.1);
  assert.match(part.warnings.join(), /Only the readings until t = 2\d/);
  assert.ok(Number.isNaN(part.residuals[0].at(-1)));
});

test("parameters and starts that are formulas of a varied value follow it", () => {
  const tied = { ...SPRING, parameters: { k: "spare^2", spare: 5 }, initial: { x: "spare^3/250" } };
  const result = fitFrom(tied, { spare: 6 }, SHORT);
  recovers(result, { spare: 5 }, 1e-10);
});

test("bounces are fitted by differences, also at the limit of the restitution", () => {
  const times = evenTimes(0, 3, 150);
  const guess = { g: 7, e: 0.6, y: 1.3 };
  recovers(
    fitFrom(ball(0.8), guess, madeUpReadings(ball(0.8), ["y"], times)),
    { g: 9.81, e: 0.8, y: 1 },
    1e-8,
  );
  const gaining = madeUpReadings(ball(1), ["y (1 + t/100)"], times).match[0].values;
  const result = fitFrom(ball(1), guess, { times, match: [{ formula: "y", values: gaining }] });
  recovers(result, { e: 1 }, 1e-6);
  assert.match(result.warnings.join(), /e is at a limit/);
});

test("a velocity is fitted through its jumps", () => {
  const readings = madeUpReadings(ball(0.8), ["y'"], evenTimes(0, 2, 100), noiseOf(0.02));
  recovers(fitFrom(ball(0.8), { g: 12, e: 1, y: 0.7 }, readings), { g: 9.81, e: 0.8, y: 1 }, 0.05);
});

test("rows may be in any order, in other units, and have empty cells", () => {
  const times = evenTimes(0.5, 5, 60).reverse();
  const values = times.map((t, i) => (i % 3 ? 100 * springAt(t) + (i === 1 ? 1 : 0) : Number.NaN));
  const readings = {
    times: times.map((t) => 1000 * t),
    timeUnit: "ms",
    match: [{ formula: "x", values, unit: "cm" }],
  };
  const result = fitFrom(SPRING, { k: 20 }, readings);
  recovers(result, { k: 25 }, 0.01);
  assert.equal(result.times.length, 40);
  near(result.times[0], 0.5, 1e-15);
  near(result.residuals[0].at(-1), 0.01, 2e-3);
  const labelled = fitFrom(SPRING, { k: 20 }, { ...SHORT, match: [{ ...SHORT.match[0], unit: "raw" }] });
  assert.match(labelled.warnings.join(), /"raw" is not a unit/);
});

test("values that the data cannot tell apart are named together, and the others keep their errors", () => {
  const readings = madeUpReadings(SPRING, ["x"], SHORT.times, noiseOf(0.01));
  for (const solver of [{}, { method: "dop853" }]) {
    const open = fitFrom({ ...SPRING, solver }, { k: 20, m: 1.1, b: 0.1, spare: 3, x: 0.4 }, readings);
    assert.deepEqual(open.inseparable, [["k", "m", "b"], ["spare"]]);
    assert.match(open.warnings.join(), /cannot tell k, m and b apart.*cannot tell spare/);
    assert.equal(open.uncertainties.k, Number.POSITIVE_INFINITY);
    const held = fitFrom(SPRING, { k: 20, b: 0.1, x: 0.4 }, readings);
    near(open.values.k / open.values.m, held.values.k, 1e-5);
    near(open.uncertainties.x, held.uncertainties.x, 1e-7);
  }
});

test("a model that cannot follow the data says so", () => {
  const result = fitFrom({ ...SPRING, parameters: { k: 4 } }, { x: 0.5 }, SHORT);
  assert.equal(result.converged, false);
  assert.match(result.warnings.join(), /did not converge/);
  assert.ok(Number.isNaN(result.uncertainties.x));
  const undamped = fitFrom(
    { ...SPRING, parameters: { b: 0 } },
    { k: 20, x: 0.5 },
    springReadings(evenTimes(0, 20, 400)),
  );
  assert.match(undamped.warnings.join(), /residuals follow a pattern/);
});

test("a stopping event does not cut the readings short", () => {
  const result = fitFrom({ ...SPRING, events: [{ when: "x", stop: true }] }, { k: 20 }, SHORT);
  recovers(result, { k: 25 }, 1e-9);
  assert.match(result.warnings.join(), /stops the scenario at t = 0\.316/);
});

test("a job gives the same result in slices, with progress, on more rows than JSON could carry", () => {
  const options = { ...springReadings(evenTimes(0, 20, 100_000)), vary: ["k"] };
  const guess = { ...SPRING, parameters: { k: 20 } };
  const job = engine.job("fit", guess, options);
  assert.deepEqual([job.result().values, job.result().converged], [{ k: 20 }, false]);
  const shares = [];
  while (!job.advance(0)) shares.push(job.progress);
  assert.ok(new Set(shares).size > 3 && shares.every((share, i) => share >= (shares[i - 1] ?? 0)));
  assert.deepEqual(job.result(), engine.fit(guess, options));
  recovers(job.result(), { k: 25 }, 1e-10);
  job.dispose();
});

test("bad options are refused by their field", () => {
  const matching = (more) => ({ match: [{ ...SHORT.match[0], ...more }] });
  const refusals = [
    [{ vary: ["kk"] }, "vary[0]", /not a parameter/],
    [{ vary: [] }, "vary", /list of 1 to/],
    [{ times: "soon" }, "times", /list of numbers/],
    [{ times: SHORT.times.map((t) => t - 1) }, "times", /before the motion/],
    [{ times: new Float64Array(1_000_001) }, "times", /limit is 1000000/],
    [{ timeUnit: "kg" }, "timeUnit", /in kg/],
    [{ from: 3, until: 2 }, "until", /after 3/],
    [{ until: 0.01 }, "vary", /more readings/],
    [{ from: 9 }, "match[0].values", /no readings/],
    [matching({ formula: "z" }), "match[0].formula", /z/],
    [matching({ unit: "s" }), "match[0].unit", /in s, but x is in m/],
    [matching({ values: [1, 2] }), "match[0].values", /2 values for 100 times/],
    [matching({ values: SHORT.times.map((t) => 1 / t) }), "match[0].values", /row 1 is infinite/],
  ];
  for (const [change, field, message] of refusals)
    assert.throws(() => engine.fit(SPRING, { ...SHORT, vary: ["k"], ...change }), { field, message });
});
