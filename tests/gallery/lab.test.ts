// What the descriptions of the presets in models/lab/ claim.

import assert from "node:assert/strict";
import { test } from "node:test";
import { engine } from "../engine/support.ts";

const preset = (name, set = {}) => engine.read(engine.presets()[`lab/${name}`], { set });
const valueAt = (name, value) => ({ name, from: value, to: value, count: 1 });

function assertNear(actual, expected, slack) {
  assert.ok(Math.abs(actual - expected) <= slack, `${actual} is not within ${slack} of ${expected}`);
}

test("the pendulum's swings and periods", () => {
  assertNear(engine.swings(preset("swings"), { count: 10 }).time, 21.53, 0.005);
  assertNear(engine.swings(preset("swings", { theta: "5 deg" }), { count: 10 }).time, 20.07, 0.005);
  const x = { name: "theta", from: "1 deg", to: "90 deg", count: 2 };
  const [small, level] = engine.sweep(preset("period-amplitude"), { x, measure: { kind: "period" } }).values;
  assertNear(small, 2.01, 0.005);
  assertNear(level / small, 1.18, 0.005);
});

test("the double pendulum forgets its start", () => {
  assertNear(engine.lyapunov(preset("lyapunov", { duration: 2000 })).exponent, 1.5, 0.15);
  const [rough, fine] = [1e-6, 1e-9].map((offset) => {
    const { t, separations } = engine.twins(preset("twins"), { count: 2, offset });
    return t[separations[0].findIndex((distance) => distance > 1)];
  });
  assertNear(fine - rough, 4, 2);
});

test("the chain's slowest mode, and the two notes of a beat", () => {
  const [slowest] = engine.modes(preset("modes")).frequencies;
  const firstZeroOfJ0 = 2.404826;
  assertNear(slowest, 2.7, 0.005);
  assertNear(slowest / ((firstZeroOfJ0 / 2) * Math.sqrt(9.81 / 1.8)), 0.96, 0.005);
  const notes = (x2) =>
    engine
      .spectrum(preset("spectrum", { x2, duration: 400 }))
      .peaks.map(({ frequency }) => frequency.toFixed(3));
  assert.deepEqual([notes(0).sort(), notes(0.3)], [["3.162", "3.464"], ["3.162"]]);
});

test("the resonance's height, and the forks on the road to chaos", () => {
  const amplitude = { x: valueAt("omega", 5), measure: { kind: "max", skip: 50 } };
  for (const b of [0.5, 1])
    assertNear(engine.sweep(preset("resonance", { b }), amplitude).values[0], 0.25 / b, 1e-5);
  const cycles = [1.065, 1.067, 1.079, 1.08].map((gamma) => {
    const options = { x: valueAt("gamma", gamma), measure: { kind: "section", of: "theta", period: 1 } };
    const [angles] = engine.sweep(preset("bifurcation", { duration: 400 }), options).points;
    return new Set([...angles].map((angle) => angle.toFixed(3))).size;
  });
  assert.deepEqual(cycles, [1, 2, 2, 4]);
});

test("the stiffening spring's middle response is unstable, and its small one is not", () => {
  const from = (set) => engine.periodic(preset("unstable-orbit", set), { period: "2 pi/omega" });
  const [middle, small] = [from({}), from({ x: 0, x_dot: 0 })];
  assertNear(middle.amplitudes.x, 0.39, 0.005);
  assert.deepEqual([middle.stability, small.stability], ["unstable", "asymptotically stable"]);
  assert.ok(small.amplitudes.x < 0.2);
});
