import assert from "node:assert/strict";
import { test } from "node:test";
import { at, ellipticK, engine, near, timesOf } from "./support.ts";

const SOLVERS = [
  [{ method: "taylor" }, 1e-11],
  [{ method: "dop853" }, 1e-8],
  [{ method: "radau" }, 1e-6],
  [{ method: "rk4", step: 0.01 }, 1e-7],
  [{ method: "midpoint", step: 0.01 }, 1e-3],
  [{ method: "euler", step: 0.001 }, 0.03],
];
const line = (more, potential = "0") => ({
  coordinates: ["x"],
  lagrangian: `x'^2/2 - (${potential})`,
  ...more,
});
const pushed = (force, more = {}) => line({ forces: { x: force }, ...more });

function endsAs(scenario, t, wanted) {
  for (const [solver, error] of SOLVERS) {
    const end = at({ initial: {}, ...scenario, solver }, t, Object.keys(wanted));
    assert.deepEqual(end.run.warnings, []);
    for (const [name, value] of Object.entries(wanted))
      near(end[name], value, error, `${solver.method}: ${name}`);
  }
}

test("the switches have their values, of constants, parameters and time alike", () => {
  const truths = {
    "step(A)": (a) => +(a >= 0),
    "floor(A)": Math.floor,
    "ceil(A)": Math.ceil,
    "mod(A, 2)": (a) => ((a % 2) + 2) % 2,
    "mod(A, -2)": (a) => ((a % 2) - 2) % 2,
    "mod(49 A, 49)": (a) => (((49 * a) % 49) + 49) % 49,
    "clamp(A, -1, 2)": (a) => Math.min(Math.max(a, -1), 2),
    "if(A, 3, 4)": (a) => (a ? 3 : 4),
  };
  for (const a of [-3, -2.5, -0.25, 0, 0.5, 1, 2, 7.75]) {
    for (const [formula, truth] of Object.entries(truths)) {
      const columns = [`(${a})`, "a", "x"].map((written) => formula.replace("A", written));
      const row = at({ model: line({ parameters: { a } }), initial: { x: a } }, 1, columns);
      for (const column of columns) near(row[column], truth(a), 0, `${column} at ${a}`);
    }
  }
});

test("a narrow pulse after a long rest is felt in full", () => {
  const model = pushed("1e6 (step(t - 30) - step(t - 30.000001))");
  for (const [solver] of SOLVERS) near(at({ model, solver }, 31, ["x'"])["x'"], 1, 1e-6, solver.method);
});

test("a thousand periods of mod stay exact", () => {
  for (const solver of [{}, { method: "dop853" }, { method: "radau" }, { method: "euler", step: 0.7 }])
    near(
      at({ model: pushed("1 - step(mod(t, 5) - 1)"), solver }, 4998, ["x'"])["x'"],
      1000,
      1e-7,
      solver.method,
    );
});

test("a branch that is not taken need not exist", () => {
  const ball = line({}, "if(step(|x| - 1), -1/|x|, (x^2 - 3)/2)");
  endsAs({ model: ball, initial: { x_dot: 1.2 } }, 6, { energy: -0.78 });
  const inner = "if(step(t - 2), if(step(log(t - 1) - 1), 2, sqrt(t - 1)^2/(t - 1)), 0)";
  endsAs({ model: pushed(inner) }, 5, { "x'": Math.E - 1 + 2 * (4 - Math.E) });
  const unused = pushed("if(T, mod(t, T) + floor(x/T) + exp(1/T), 1)", { parameters: { T: 0 } });
  endsAs({ model: unused }, 2, { x: 2 });
  const shared = line({}, "if(step(x - 1), 2 x^1.5/3 + log(x) - 2/3, 2 (x - 1))");
  endsAs({ model: shared, initial: { x: -1 } }, 1, { x: -2, energy: -4 });
});

test("nor does it leak through a contact that rests", () => {
  const model = {
    coordinates: ["x", "y"],
    lagrangian: "(x'^2 + y'^2)/2 - y",
    forces: { x: "if(step(x - 5), log(x - 4) sign(sqrt(x - 4) - 2), 1)" },
    contacts: [{ name: "floor", gap: "y", restitution: 0 }],
  };
  endsAs({ model }, 2, { x: 2, floor_force: 1 });
});

test("an argument that rests at 0, or jumps onto it, has the value of its zero", () => {
  endsAs({ model: pushed("step(x) - 1") }, 2, { x: 0 });
  endsAs({ model: pushed("step(x)") }, 2, { x: 2 });
  endsAs({ model: pushed("step(floor(t) - 2)") }, 3.5, { "x'": 1.5 });
  endsAs({ model: pushed("if(mod(floor(t), 2), 1, 0)") }, 5.25, { "x'": 2.25 });
  endsAs({ model: pushed("step(clamp(t, 0, 1) - 1)") }, 3, { "x'": 2 });
  endsAs({ model: pushed("step(-max(0, 1 - t))") }, 3, { "x'": 2 });
});

test("floor follows a coordinate both ways", () => {
  const model = {
    coordinates: ["x", "y"],
    lagrangian: "(x'^2 + y'^2)/2",
    forces: { y: "floor(x) + 10 ceil(x)" },
  };
  endsAs({ model, initial: { x_dot: 1 } }, 3.5, { "y'": 4.5 + 80 });
  endsAs({ model, initial: { x_dot: -1 } }, 3.5, { "y'": -8 - 45 });
  const events = [{ when: "floor(x) = -2.5" }];
  near(timesOf(engine.run({ model, initial: { x_dot: -1 }, events }), "crossing")[0], 2, 1e-13);
});

test("a ball falls down stairs", () => {
  const model = {
    coordinates: ["x", "y"],
    lagrangian: "(x'^2 + y'^2)/2 - 50 y",
    contacts: [{ name: "stair", gap: "y + floor(x)", restitution: 1 }],
  };
  const run = engine.run({ model, initial: { x: 0.9, y: 1, x_dot: 1 }, duration: 0.5 });
  assert.equal(run.stopped, null);
  near(timesOf(run, "impact")[0], Math.sqrt(4 / 50), 1e-13);
  assert.match(engine.run({ model, initial: { x: 1.1, y: -0.5, x_dot: -10 } }).stopped, /gap of stair jumps/);
});

test("a potential may have kinks, and the run stops where it jumps", () => {
  const zigzag = line({}, "if(step(mod(x, 2) - 1), 2 - mod(x, 2), mod(x, 2))");
  const lap = 2 * (2 - Math.SQRT2);
  endsAs({ model: zigzag, initial: { x_dot: 2 } }, 2 * lap, { x: 4, energy: 2 });
  for (const [solver] of SOLVERS) {
    for (const [potential, x, end] of [
      ["step(x)", 1, 1],
      ["step(x)", 0, 0],
      ["floor(x)", 0.25, 0.25],
      ["mod(x, 3)/1000", 0.001, 0.001],
    ]) {
      const run = engine.run({ model: line({}, potential), initial: { x, x_dot: -1 }, solver });
      assert.match(run.stopped, /the energy jumps/, `${solver.method}: ${potential}`);
      near(run.end, end, 1e-8);
    }
  }
});

test("even a slight jump stops it, far from the origin", () => {
  const model = line({}, "(x - 1e4)^2/2 + 1e-8 step(x - 1e4 - 0.5)");
  for (const solver of [{}, { method: "dop853" }, { method: "rk4", step: 0.01 }])
    assert.match(engine.run({ model, initial: { x: 1e4, x_dot: 1 }, solver }).stopped, /the energy jumps/);
});

test("a force that jumps and pushes back from both sides sticks", () => {
  for (const force of ["if(step(x'), -1, 3)", "if(step(-x'), 3, -1)", "-floor(x'/2) 4 - 1"]) {
    endsAs({ model: pushed(force), initial: { x_dot: 1 } }, 3, { x: 0.5, "x'": 0, "x''": 0 });
    endsAs({ model: pushed(force) }, 3, { x: 0 });
    endsAs({ model: pushed(`t + ${force}`) }, 3, { x: 8 / 6, "x'": 2 });
    endsAs({ model: pushed(`-2t + ${force}`) }, 2.5, { "x'": -1 });
  }
});

test("erf and the elliptic integrals have their tabulated values", () => {
  const table = {
    "erf(1)": 0.8427007929497149,
    "ellipk(0)": Math.PI / 2,
    "ellipk(0.5)": 1.8540746773013719,
    "ellipe(0.5)": 1.3506438810476755,
    "ellipk(-1)": 1.3110287771460598,
    "ellipe(-1)": 1.910098894513856,
    "ellipe(1)": 1,
    "diff(ellipk(x), x)": Math.PI / 8,
    "diff(diff(ellipe(x), x), x)": (-3 * Math.PI) / 64,
  };
  const row = at({ model: line(), initial: {} }, 0, Object.keys(table));
  for (const [formula, value] of Object.entries(table)) near(row[formula], value, 5e-16, formula);
});

test("their series hold on both sides of 0, and at it", () => {
  // Legendre's relation, and a force that is the rate of a known function.
  const legendre = "ellipe(x) ellipk(1 - x) + ellipe(1 - x) ellipk(x) - ellipk(x) ellipk(1 - x)";
  for (const x of [0.001, 0.3, 0.9])
    near(at({ model: line(), initial: { x } }, 0, [legendre])[legendre], Math.PI / 2, 4e-15);
  const rateOf = (formula, t) => at({ model: pushed(`(${formula})'`), initial: {} }, t, ["x'", formula]);
  near(rateOf("ellipk(t)", 0.99)["x'"], ellipticK(Math.sqrt(0.99)) - Math.PI / 2, 1e-13);
  for (const [formula, start] of [
    ["ellipk(-t)", Math.PI / 2],
    ["ellipe(0.9 sin(t) - t^2/40)", Math.PI / 2],
    ["erf(100 (t - 20))", -1],
  ]) {
    const end = rateOf(formula, 30);
    near(end["x'"], end[formula] - start, 1e-12, formula);
  }
  near(at({ model: pushed("erf(t)"), initial: {} }, 9, ["x'"])["x'"], 9 - 1 / Math.sqrt(Math.PI), 1e-13);
});

test("printed equations read back", () => {
  const force =
    "if(step(x - 1), log(x), mod(t, 0.3)) + ceil(x) + initial(x^2) - integral(x t) + (1 - step(-x'))";
  const scenario = {
    model: line({ forces: { x: force } }, "ellipk(x/9) + erf(x)"),
    initial: { x: 0.5, x_dot: 0.1 },
    duration: 2,
  };
  const { lines } = engine.equations(scenario).find(({ title }) => title === "Equations of motion");
  const [left, right] = lines[0].text.split(" = ");
  const columns = [`${left} - (${right})`];
  for (const miss of engine.run(scenario, { samples: 14, columns }).columns[columns[0]]) near(miss, 0, 1e-12);
});

test("the interpreter and the emitted code give the same bits", () => {
  // A kernel is interpreted for its first calls, so the first run has both, and the second only emitted code.
  const force = "if(step(x), ellipe(x/7) log(x + 1), erf(x) + ellipk(x/7)) - 3 x + mod(t, 0.7)";
  const scenario = { model: pushed(force), initial: { x: 1.1 }, duration: 9 };
  const sampled = () => engine.run(scenario, { samples: 100, columns: ["x", force] }).columns;
  assert.deepEqual(sampled(), sampled());
});
