import assert from "node:assert/strict";
import { test } from "node:test";
import { engine, near } from "../engine/support.ts";
import { BALL, g, SPRING, THROW } from "./thrown.ts";

const ask = (scenario, question) => engine.answers(scenario, { ask: [question] }).answers[question];

test("an event is a name, a contact, one of its kinds or an equation, and may be counted", () => {
  const [fall, speed] = [Math.sqrt(2 / g), Math.sqrt(2 * g)];
  near(ask(BALL, "at(floor, t)"), fall, 1e-14);
  near(ask(BALL, "at(floor.impact, t, 3)"), fall * (1 + 2 * 0.8 + 2 * 0.64), 1e-13);
  near(ask(BALL, "at(floor, y')"), 0.8 * speed, 1e-13);
  near(ask(BALL, "before(floor, y', 2)"), -0.8 * speed, 1e-13);
  near(ask(BALL, "at(y = 1/2, t)"), Math.sqrt(1 / g), 1e-14);
  assert.equal(ask(BALL, "count(floor)"), 3);
  assert.equal(ask(BALL, "count(y = 1/2)"), 3);
});

test("an equation that comes with a jump is read after it, however its root is rounded", () => {
  for (let i = 1; i <= 40; i++) {
    const [v, wall] = [0.37 * i, 1 + i / 7];
    const caught = {
      model: {
        coordinates: ["x", "y"],
        lagrangian: "x'^2/2 + (x' + y')^2/2",
        constraints: [{ equation: `x = ${wall}`, while: `x >= ${wall}` }],
      },
      initial: { x_dot: v },
      duration: 10,
    };
    near(ask(caught, `at(3 x = 3*${wall}, y')`), v, 1e-12 * v);
    near(ask(caught, `before(3 x = 3*${wall}, x')`), v, 1e-12 * v);
  }
});

test("answers build on one another, on vectors and families, and on initial values", () => {
  const answers = { time: "at(landing, t)", pace: "|final((x, y) - initial((x, y)))|/time" };
  near(engine.answers({ ...THROW, answers }).answers.pace, 20 * Math.cos(0.6), 1e-12);
  const model = { coordinates: ["q[1..3]"], lagrangian: "sum(q[i]'^2/2 + i q[i], i=1..3)" };
  const events = [{ for: "i=1..3", name: "pass[i]", when: "q[i] = 1" }];
  near(ask({ model, events }, "sum(at(pass[i], t)^2, i=1..3)"), 2 + 1 + 2 / 3, 1e-13);
});

test("a final value is the run's own, to the bit, and slices change nothing", () => {
  const scenario = {
    model: "double-spherical-pendulum",
    duration: 20,
    answers: { end: "final(x2)", top: "highest(z2)" },
  };
  const whole = engine.answers(scenario);
  assert.equal(whole.answers.end, engine.run(scenario, { columns: ["x2"] }).columns.x2.at(-1));
  const job = engine.answersJob(scenario);
  const progress = [];
  while (!job.advance(0)) progress.push(job.progress);
  assert.deepEqual(job.result(), whole);
  assert.ok(
    progress.length > 3 && progress.every((share, i) => share <= 1 && share >= (progress[i - 1] ?? 0)),
  );
  job.dispose();
});

test("one with no value says why, and spares the others", () => {
  const answers = {
    high: "at(y = 99, t)",
    second: "at(landing, t, 2)",
    swing: "period(x)",
    root: "sqrt(-final(x))",
    guarded: "if(count(y = 99) > 0, at(y = 99, t), -1)",
  };
  const result = engine.answers({ ...THROW, answers });
  assert.deepEqual(Object.values(result.answers), [Number.NaN, Number.NaN, Number.NaN, Number.NaN, -1]);
  for (const [i, why] of [/does not happen/, /only once/, /no full swing/, /not a finite/].entries())
    assert.match(result.details[i].reason, why);
  assert.equal(result.warnings.length, 4);
});

test("a run that cannot go on answers only what came before", () => {
  const scenario = { model: { states: ["u"], equations: ["u' = u^2"] }, initial: { u: 1 }, duration: 2 };
  const { answers, stopped } = engine.answers(scenario, { ask: ["at(u = 2, t)", "final(u)", "mean(u)"] });
  near(answers["at(u = 2, t)"], 0.5, 1e-14);
  assert.deepEqual(Object.values(answers).slice(1), [Number.NaN, Number.NaN]);
  assert.match(stopped, /stopped at t = 1/);
});

test("units are inferred, and a declared one that differs warns", () => {
  const answers = {
    a: "highest(x')",
    b: "period(x)",
    c: { formula: "highest(x)", unit: "cm" },
    d: "count(x = 0)",
  };
  const { details, warnings } = engine.answers({ ...SPRING, answers });
  assert.deepEqual(
    details.map(({ unit }) => unit),
    ["m/s", "s", "cm", ""],
  );
  assert.deepEqual(warnings, ["answers.c.unit: the formula's value is in m, and is not converted to cm."]);
});

test("a mistake is refused with its field, and a model's own name hides a word", () => {
  for (const [formula, message] of [
    ["x + 1", /x changes during the run/],
    ["at(landng, x)", /"landng" is not an event; did you mean landing/],
    ["at(landing)", /write this as at\(EVENT, f\)/],
    ["at(, x)", /write this as/],
    ["final", /write this as final\(f\)/],
    ["mean(x - mean(x))", /cannot stand inside another/],
    ["highest((x, y))", /a number is needed/],
    ["at(landing, x, t)", /only parameters/],
    ["at(landing, x", /\(/],
    [3, /a question in quotes/],
  ])
    assert.throws(() => engine.read({ ...THROW, answers: { a: formula } }), { field: "answers.a", message });
  const model = { ...THROW.model, parameters: { v: 20, a: 0.6, period: 3 } };
  assert.equal(ask({ ...THROW, model }, "2 period"), 6);
});

test("a sweep gives a column for each question, and says where one has no value", () => {
  const questions = ["at(landing, x)", "v^2 sin(2 a)/9.81", "at(y = 10, t)"];
  const { answers, values, doubts } = engine.sweep(THROW, {
    x: { name: "a", from: 0.2, to: 1.4, count: 4 },
    ask: questions,
  });
  assert.deepEqual(Object.keys(answers), questions);
  for (const [i, range] of values.entries()) near(range, answers[questions[1]][i], 1e-12);
  assert.deepEqual(
    doubts.map(({ cell }) => cell),
    [0, 1],
  );
  assert.deepEqual([...answers[questions[2]]].map(Number.isNaN), [true, true, false, false]);
});
