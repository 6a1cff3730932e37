import assert from "node:assert/strict";
import { test } from "node:test";
import { engine, near } from "../engine/support.ts";
import { BALL, g, SPRING, THROW } from "./thrown.ts";

const RANGE = "at(landing, x)";
const LONGEST = 400 / g;

test("of two solutions the nearer is given, and the other is named", () => {
  const { values, kind, summary, scenario } = engine.solve(THROW, {
    vary: "a=5 deg:85 deg",
    want: `${RANGE} = 30`,
  });
  near(values.a, Math.asin(30 / LONGEST) / 2, 1e-14);
  assert.equal(kind, "solution");
  assert.match(summary, /also a solution at a = 1\.157/);
  near(engine.answers(scenario, { ask: RANGE }).answers[RANGE], 30, 1e-12);
});

test("a target is found with no range, between two samples, where it is only touched, and beside a gap", () => {
  near(
    engine.solve(THROW, { vary: "v", want: `${RANGE} = 0.01` }).values.v,
    Math.sqrt((0.01 * g) / Math.sin(1.2)),
    1e-14,
  );
  const angleFor = (range) =>
    engine.solve(THROW, { vary: "a=0.1:1.3", want: `${RANGE} = ${range}` }).values.a;
  near(angleFor(LONGEST * (1 - 1e-6)), Math.asin(1 - 1e-6) / 2, 1e-11);
  near(angleFor(LONGEST), Math.PI / 4, 1e-6);
  const { a } = engine.solve(THROW, { vary: "a=0.1:1.5", want: "at(y = 10, y') = 0.1" }).values;
  near(a, Math.asin(Math.sqrt(20 * g + 0.01) / 20), 1e-12);
});

test("a jump across the target, a pole, and a condition that never changes are called so", () => {
  const bounces = { vary: "y=0.9:1.5", want: "count(floor) = 2.5" };
  assert.throws(() => engine.solve(BALL, bounces), {
    field: "want",
    message: /count\(floor\) = 2\.5.*jumps across/,
  });
  assert.throws(() => engine.solve(THROW, { vary: "a=0.1:1", want: "1/(a - 0.56) = 0" }), /jumps across/);
  assert.throws(() => engine.solve(THROW, { vary: "a=0.1:1", want: `${RANGE} > 99` }), /never holds/);
  const { values, kind } = engine.solve(BALL, { ...bounces, want: "count(floor) < 3" });
  near(values.y, (g / 2) * (2 / 3.88) ** 2, 1e-13);
  assert.equal(kind, "change");
});

test("a target may have a unit, and may lie beyond a jump", () => {
  near(engine.solve(SPRING, { vary: "x", want: "highest(x') = 36 km/h" }).values.x, 5, 1e-12);
  assert.throws(() => engine.solve(SPRING, { vary: "x", want: "highest(x') = 3 kg" }), { field: "want" });
  near(
    engine.solve(THROW, { vary: "y", want: "final(t) = 5" }).values.y,
    12.5 * g - 100 * Math.sin(0.6),
    1e-11,
  );
});

test("a best value at the end of its range is called so, and one without bound is refused", () => {
  const { values, kind, warnings } = engine.solve(THROW, { vary: "a=0.1:0.5", maximize: RANGE });
  assert.deepEqual([values.a, kind], [0.5, "end"]);
  assert.match(warnings[0], /end of the range of a/);
  const peak = engine.solve(THROW, { vary: "a", maximize: RANGE });
  near(peak.values.a, Math.PI / 4, 1e-7);
  assert.equal(peak.kind, "best");
  assert.throws(() => engine.solve(SPRING, { vary: "x", maximize: "highest(x)" }), /still improves/);
  assert.throws(() => engine.solve(SPRING, { vary: "x=1:2", minimize: "period(x)" }), /for all values/);
});

test("several values meet several equations, or make a question least", () => {
  const scenario = { ...SPRING, duration: 1 };
  const { x, x_dot } = engine.solve(scenario, {
    vary: ["x", "x_dot"],
    want: ["final(x) = 0", "final(x') = 3"],
  }).values;
  near(x, -1.5 * Math.sin(2), 1e-12);
  near(x_dot, 3 * Math.cos(2), 1e-12);
  const minimize = `(${RANGE} - 30)^2 + (highest(y) - 7.5)^2`;
  const { v, a } = engine.solve(THROW, { vary: ["v=5:40", "a=0.1:1.5"], minimize }).values;
  near(a, Math.PI / 4, 1e-7);
  near(v, Math.sqrt(30 * g), 1e-6);
  assert.throws(
    () => engine.solve(scenario, { vary: ["x", "k"], want: ["final(x)^2 = -1", "k = 2"] }),
    /no solution/,
  );
});

test("bad options name their field", () => {
  for (const [options, field] of [
    [{ vary: "a" }, "want"],
    [{ vary: "a", want: "a = 1", maximize: "a" }, "want"],
    [{ vary: "b", want: "a = 1" }, "vary[0]"],
    [{ vary: ["a=1"], want: "a = 1" }, "vary[0]"],
    [{ vary: ["a", "a"], want: "a = 1" }, "vary[1]"],
    [{ vary: ["a", "v"], want: "a > 1" }, "want"],
    [{ vary: "a", minimize: "x" }, "minimize"],
  ])
    assert.throws(() => engine.solve(THROW, options), { field });
});
