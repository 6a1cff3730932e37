import assert from "node:assert/strict";
import { test } from "node:test";
import { at, engine, near, refuses, withMotion } from "./support.ts";

const free = (more = {}, rest = {}) => ({
  model: { coordinates: ["x"], lagrangian: "x'^2/2", ...more },
  ...rest,
});
const PLAIN = free({
  parameters: { a: [1, 2, 3], b: "(4, 5, 7)", c: [3, 4], N: 3, "m[1..N]": [3, 4, 5], "w[i=0..N]": "2^i" },
  definitions: {
    "f(u)": "u^3",
    "twice(f)": "2 f",
    "h(u, N)": "u + 10 N",
    "size(r)": "r_x + 10 r_y",
    "pick(i)": "m[i]",
    "d(u)": "f'(u)",
    "grid[i=1..2, j=1..i]": "10 i + j",
    "p[i=1..N]": "i c",
    "p[2]": [0, 1],
    "low[-1]": 7,
  },
});
const numberOf = (formula) => at(PLAIN, 0, [formula])[formula];

test("functions, vectors, families and conditions have the values worked out by hand", () => {
  const expected = {
    "f(2) + f'(2) + f''(2)": 32,
    "d'(5)": 30,
    "twice(f(2))": 16,
    "h(1, 2)": 21,
    "size(c)": 43,
    "sum(pick(k), k=1..N)": 12,
    a·b: 35,
    "dot(a, b) + a^2": 49,
    "(a × b)_x + 10 cross(a, b)_y + 100 (a × b)_z": -251,
    "c × (1, 0)": -4,
    "|c| + c^-2": 5.04,
    "2 × 3 · 4": 24,
    "a·b/2": 17.5,
    "(2 a - b/2)·(1,0,0)": 0,
    "rotate(c, 90°)_x": -4,
    "rotate(a, (2, 2, 2), 120°)·(1, 10, 100)": 213,
    "m[2] + m3 + w[N]": 17,
    "sum(i j, i=1..N, j=i+1..N)": 11,
    "sum(m[i], i=2..1)": 0,
    "(c + sum(p[i], i=1..0))^2": 25,
    "sum(p[i], i=1..N)_y": 17,
    "p[3]_x + p_y[3] + p1_x": 24,
    "grid[2, 1] + grid2_2": 43,
    "low[-1]": 7,
    "sum(if(i < N, m[i+1], 0), i=1..N)": 9,
    "(1 < 2 <= 2) + 2 (3 > 4 or 1 >= 1) + 4 (not 1 < 2 and 0 < 1) + 8 (1 < 2 < 2)": 3,
    "if(x > 1, a, b)_z": 7,
    "N[x + 2]": 6,
    "sum(i > 1 and m[i-1] > 3, i=1..N)": 1,
  };
  for (const [formula, value] of Object.entries(expected)) near(numberOf(formula), value, 1e-13, formula);
});

test("a model's own name hides each new word", () => {
  const parameters = { sum: 2, dot: 3, if: 5, and: 7, not: 11, rotate: 13 };
  const formula = "sum(1 + 1) dot if and not rotate";
  assert.equal(at(free({ parameters }), 0, [formula])[formula], 60060);
});

test("a mistake is pointed at", () => {
  const mistakes = [
    ["1 + m[4]", "m[4]", /m\[4\] does not exist: m has m1, m2 and m3/],
    ["sum(m[i+1], i=1..N)", "m[i+1]", /m\[4\] does not exist, for i = 3/],
    ["m[N/2]", "N/2", /whole number/],
    ["m[x]", "x", /only parameters/],
    ["2 m", "m", /family/],
    ["(a + c)^2", "c", /3 components.*2 components/],
    ["(a + 1)^2", "1", /vector.*number/],
    ["1 + a b", "a b", /both vectors/],
    ["a·b × a", "a·b × a", /two readings/],
    ["(N × c)^2", "N × c", /two readings/],
    ["a^3", "a^3", /even powers/],
    ["sin(a)", "a", /number is needed/],
    ["1/a", "a", /number is needed/],
    ["c_z", "c_z", /in the plane/],
    ["(x - 0,5)^2", "0,5", /two readings/],
    ["f(1, 2)", "f(1, 2)", /takes 1 argument/],
    ["1 + f", "f", /is a function/],
    ["h'(1, 2)", "h'(1, 2)", /one argument/],
    ["sum(i, i=1..1e6)", "i=1..1e6", /limit/],
  ];
  for (const [formula, place, reason] of mistakes) {
    assert.throws(
      () => numberOf(formula),
      (error) => {
        assert.match(error.reason, reason);
        assert.equal(error.formula.slice(error.span.start, error.span.end), place);
        return true;
      },
      formula,
    );
  }
});

test("bad declarations name their field", () => {
  refuses(free({ definitions: { "f(u)": "g(u)", "g(u)": "1 + f(u)" } }), /definitions\.g\(u\).*calls itself/);
  refuses(free({ definitions: { "f(u)": "u + nothing" } }), /definitions\.f\(u\).*"nothing" is not defined/);
  refuses(free({ definitions: { "y[i=1..3]": "y[4 - i]" } }), /circular: y1 → y3 → y1/);
  refuses(free({ definitions: { "y[1..3]": 1, "y[3..4]": 2 } }), /y3 is declared twice/);
  refuses(free({ parameters: { "m[1..3]": [1, 2] } }), /parameters\.m\[1\.\.3\].*2 values for 3 members/);
  refuses(free({ coordinates: ["q[1..N]"] }), /coordinates\[0\].*"N" is not defined/);
  refuses(free({ coordinates: ["q[1..1001]"] }), /1001 coordinates, and the limit is 1000/);
  refuses(free({ parameters: { "m[1..99999, 1..99999]": 1 } }), /limit/);
  refuses(free({ lagrangian: "sum(x'^2 i j, i=1..99999, j=1..99999)" }), /lagrangian.*limit/);
  refuses(free({ contacts: [{ for: "i=1..2", name: "hit", gap: "x + i" }] }), /hit\[i\]/);
  refuses(
    free({ constraints: [{ for: "i=0..1", equation: "x^(1 - i) = 2" }] }),
    /constraints\[0\].*no coordinate/,
  );
  refuses(free({ definitions: { r: "(x, 2 x)" }, forces: { r: 1 } }), /forces\.r.*vector/);
  refuses(free({}, { events: [{ when: "x > 1" }] }), /events\[0\]\.when.*condition/);
});

test("functions that call one another many times are refused at the limit on work", () => {
  const calls = Array.from({ length: 60 }, (_, i) => [`f${i + 1}(u)`, `f${i}(u + 1) + f${i}(2 u)`]);
  refuses(free({ definitions: { "f0(u)": "sin(u)", ...Object.fromEntries(calls), y: "f60(x)" } }), /limit/);
});

const ROW = {
  model: {
    coordinates: [{ name: "r[1..N]", size: 2 }],
    parameters: { N: 2, k: 1, "m[i=1..N]": "i", gravity: [0, -10] },
    lagrangian: "sum(m[i] (r[i]'^2/2 + gravity·r[i]), i=1..N)",
  },
  initial: { "r[i=1..N]": "(i, 0)", "r[k]'": [5, 0], r1_y: 3 },
};

test("a parameter that sets a range rebuilds the model, and is whole", () => {
  const set = { N: 4, m4: 7, r4_y: 2, k: 3 };
  const end = at(engine.read(ROW, { set }), 1, ["r4_x", "r4_y", "r3_x", "r1_y", "p_r4_y", "p_r[3]·(1, 0)"]);
  assert.deepEqual(
    [end.r4_x, end.r4_y, end.r3_x, end.r1_y, end.p_r4_y, end["p_r[3]·(1, 0)"]],
    [4, -3, 8, -2, -70, 15],
  );
  const whole = withMotion(ROW, ({ description }) => description.parameters.filter((one) => one.whole));
  assert.deepEqual(
    whole.map(({ name }) => name),
    ["N"],
  );
  refuses({ ...ROW, parameters: { N: 2.5 } }, /whole number/);
});

test("an override of a range or a vector replaces the narrower keys", () => {
  const scenario = { ...ROW, parameters: { m2: 9, gravity_y: -1 } };
  const read = engine.read(scenario, { set: { "m[1..N]": 4, gravity: "(1, 2)", r1: [6, 7] } });
  const start = at(read, 0, ["m1", "m2", "gravity_y", "r1_y"]);
  assert.deepEqual([start.m1, start.m2, start.gravity_y, start.r1_y], [4, 4, 2, 7]);
});

test("an index that only a longer range reaches follows its parameter too", () => {
  const model = { parameters: { N: 0, k: 1, "m[1..3]": [3, 4, 5] }, definitions: { y: "sum(m[k], i=1..N)" } };
  assert.equal(at(free(model, { parameters: { N: 2, k: 3 } }), 0, ["y"]).y, 10);
  assert.equal(at(free(model, { parameters: { N: 2, k: 2 } }), 0, ["y"]).y, 8);
});

test("a constraint between vectors has a vector of multipliers", () => {
  const model = {
    coordinates: [{ name: "r", size: 2 }, "theta"],
    definitions: { pull: "|pin_lambda|", sideways: "pin_lambda_x" },
    lagrangian: "r'^2/2 - 10 r_y",
    constraints: [{ name: "pin", equation: "r = rotate((0, -1), theta)" }],
  };
  const start = at({ model, initial: { theta: 0.5, theta_dot: 2 } }, 0, ["pull", "sideways", "r_y"]);
  near(start.r_y, -Math.cos(0.5), 1e-14);
  near(start.pull, 10 * Math.cos(0.5) + 4, 1e-12);
  near(start.sideways, start.pull * Math.sin(0.5), 1e-12);
});

test("drag along a vector's length passes through rest", () => {
  const model = {
    coordinates: [{ name: "r", size: 2 }],
    definitions: { v: "|r'|" },
    lagrangian: "v^2/2 - r_y",
    forces: { r: "-v r'" },
  };
  near(at({ model }, 2, ["r_y"]).r_y, -Math.log(Math.cosh(2)), 1e-12);
  const fall = 2 - Math.PI / 4;
  near(
    at({ model, initial: { "r'": [0, 1] } }, 2, ["r_y"]).r_y,
    Math.log(Math.SQRT2 / Math.cosh(fall)),
    1e-12,
  );
});

test("events and their contacts take indices", () => {
  const model = {
    coordinates: ["y[1..2]"],
    lagrangian: "sum(y[i]'^2/2 - 2 y[i], i=1..2)",
    contacts: [{ for: "i=1..2", name: "floor[i]", gap: "y[i]" }],
  };
  const events = [
    { for: "i=1..2", name: "half[i]", when: "y[i] = 3/4 i^2", direction: "down" },
    { name: "end", when: "floor[2].impact", stop: true },
  ];
  const run = engine.run({ model, events, initial: { "y[i=1..2]": "i^2" } });
  assert.deepEqual(run.events.map(({ t, name }) => `${name} ${t.toFixed(9)}`).sort(), [
    "end 2.000000000",
    "floor1 1.000000000",
    "floor2 2.000000000",
    "half1 0.500000000",
    "half2 1.000000000",
  ]);
});
