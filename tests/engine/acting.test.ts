import assert from "node:assert/strict";
import { test } from "node:test";
import { at, engine, near, refuses, timesOf, withMotion } from "./support.ts";

const FREE = { coordinates: ["x"], parameters: { n: 0 }, lagrangian: "x'^2/2" };
const FALL = { coordinates: ["y"], parameters: { n: 0 }, lagrangian: "y'^2/2 - y" };
const FLOOR = { ...FALL, contacts: [{ name: "floor", gap: "y", restitution: 0.5 }] };
const PLANE = { coordinates: ["x", "y"], lagrangian: "(x'^2 + y'^2)/2 - y" };
const SOLVERS = [
  ...["taylor", "dop853", "radau"].map((method) => ({ method })),
  ...["rk4", "midpoint"].map((method) => ({ method, step: 0.01 })),
];
const drifting = (events, more = {}) => ({
  model: FREE,
  initial: { x_dot: 1 },
  duration: 5,
  events,
  ...more,
});
const bouncing = (e, more = {}) => ({
  model: FALL,
  initial: { y: 0.5 },
  events: [{ name: "bounce", when: "y", set: { y_dot: `-${e} y'`, n: "n + 1" } }],
  ...more,
});

test("an event takes all its right sides first, and a row at its time has the state after it", () => {
  const { x, x_dot } = at(drifting([{ when: "t = 0.3", set: { x: "x'", "x'": "x" } }]), 0.3, ["x", "x_dot"]);
  near(x, 1, 1e-15);
  near(x_dot, 0.3, 1e-15);
});

test("an event at t = 0 acts, and any other start on a zero is no crossing", () => {
  near(at(drifting([{ when: "t", set: { x_dot: 3 } }]), 1, ["x"]).x, 3, 1e-14);
  near(at(drifting([{ when: "x", set: { x_dot: 3 } }]), 1, ["x"]).x, 1, 1e-14);
});

test("if and once choose among crossings, also of events that set nothing", () => {
  const times = (event) =>
    timesOf(engine.run(drifting([{ when: "sin(pi x)", ...event }], { duration: 4.5 })), "crossing").map(
      Math.round,
    );
  assert.deepEqual(times({ if: "x > 1.5" }), [2, 3, 4]);
  assert.deepEqual(times({ if: "x > 1.5", once: true }), [2]);
  assert.deepEqual(times({ if: "integral(x) > 3", stop: true }), [3]);
});

test("events of one instant test their conditions first, and then act in order", () => {
  const events = [
    { when: "x = 1", if: "n < 1", set: { x: -9, n: "n + 1" } },
    { when: "3 x = 3", if: "n < 1", set: { n: "10 n" } },
    { when: "t = 1", if: "n > 0", set: { n: -1 } },
  ];
  for (const solver of SOLVERS) assert.equal(at(drifting(events, { solver }), 2, ["n"]).n, 10, solver.method);
});

test("a set that carries another formula across its zero sets that event off", () => {
  const events = [
    { when: "t = 1", set: { x: 10 } },
    { name: "far", when: "x = 7", set: { x_dot: 0 } },
    { when: "n = 0.5", set: { x: 8 } },
    { when: "t = 2", set: { n: 1 } },
  ];
  const run = engine.run(drifting(events), { at: "far", columns: ["t", "x", "x_dot"] });
  assert.deepEqual(
    Object.values(run.columns).map((column) => [...column]),
    [[1], [10], [0]],
  );
  assert.equal(at(drifting(events), 3, ["x"]).x, 8);
});

test("bounces written with set are each found once, and stop the run where they accumulate", () => {
  for (const solver of SOLVERS) {
    for (const e of [0.01, 0.5, 0.9]) {
      const run = engine.run(bouncing(e, { solver, duration: 30 }), {
        at: "bounce",
        columns: ["t", "n", "y_dot"],
      });
      assert.match(run.stopped, /"bounce" comes ever faster/, `${solver.method} ${e}`);
      near(run.end, (1 + e) / (1 - e), 1e-4);
      for (const k of [0, 1, 2]) {
        assert.equal(run.columns.n[k], k + 1);
        near(run.columns.y_dot[k], e ** (k + 1), 1e-8);
      }
    }
  }
});

test("events that set each other off stop the run with their names", () => {
  const pair = (first, second) => [
    { name: "tick", direction: "up", ...first },
    { name: "tock", direction: "down", ...second },
  ];
  const jumping = pair({ when: "x = 1", set: { x: -2 } }, { when: "x = -1", set: { x: 2 } });
  const chattering = pair({ when: "x = 1", set: { x_dot: -1 } }, { when: "x = 1", set: { x_dot: 1 } });
  for (const solver of SOLVERS) {
    for (const events of [jumping, chattering]) {
      const run = engine.run(drifting(events, { solver }));
      assert.match(run.stopped, /"tick", "tock" set each other off without end/);
      near(run.end, 1, 1e-9);
    }
  }
});

test("an event of a contact acts after the impact, and not on its own account", () => {
  const ball = (event) => ({
    model: FLOOR,
    initial: { y: 0.5 },
    events: [{ when: "floor.impact", ...event }],
  });
  near(at(ball({ set: { y_dot: "2 y'" } }), 4, ["y"]).y, 0.5, 1e-13);
  near(at(ball({ once: true, set: { y_dot: -4 } }), 3, ["y"]).y, 2, 1e-13);
  const counted = at(ball({ set: { n: "n + 1" } }), 5, ["n", "y"]);
  assert.equal(counted.n, timesOf(counted.run, "impact").length);
  near(counted.y, 0, 1e-15);
});

test("a set lifts a body that rests, and one into a wall stops the run", () => {
  const resting = (set) => ({ model: FLOOR, events: [{ name: "hand", when: "t = 1", set }] });
  for (const [set, y] of [
    [{ y: 2 }, 1.5],
    [{ y_dot: 2 }, 1.5],
  ]) {
    const lifted = at(resting(set), 2, ["y"]);
    near(lifted.y, y, 1e-13);
    assert.deepEqual(timesOf(lifted.run, "release"), [1]);
  }
  assert.match(
    engine.run(resting({ y: -1 })).stopped,
    /t = 1: the event "hand" puts .* inside the contact floor/,
  );
  assert.match(engine.run(resting({ y: "sqrt(-t)" })).stopped, /gives y a value that is not a finite/);
});

test("a kick frees a block that sticks, and an event on its sticking acts", () => {
  const model = { ...FREE, friction: [{ name: "rub", slip: "x'", normal: 1, kinetic: 1 }] };
  const events = [
    { when: "t = 1", set: { x_dot: 2 } },
    { when: "rub.stick", if: "n < 1", set: { x_dot: -1, n: 1 } },
  ];
  near(at({ model, events }, 6, ["x"]).x, 2 - 0.5, 1e-13);
});

test("a thermostat switches a state's supply", () => {
  const model = { states: ["u"], parameters: { on: 1 }, equations: ["u' = 2 on - 1"] };
  const events = [
    { when: "u = 1", set: { on: 0 } },
    { when: "u = -1", set: { on: 1 } },
    { when: "t = 4.5", set: { u: "u - 1" } },
  ];
  near(at({ model, events }, 5, ["u"]).u, 0, 1e-14);
});

test("a set reaches vectors, members and momenta", () => {
  const model = {
    coordinates: [{ name: "r", size: 2 }, "q[1..2]"],
    lagrangian: "(r'^2 + sum(q[i]'^2, i=1..2))/2",
  };
  const events = [
    { when: "t = 1", set: { "r'": [1, 2] } },
    { name: "kick[i]", for: "i=1..2", when: "t = i", set: { "q[i]'": "10 i" } },
  ];
  const end = at({ model, events }, 3, ["r_y", "q1", "q2"]);
  for (const [name, value] of Object.entries({ r_y: 4, q1: 20, q2: 20 })) near(end[name], value, 1e-13);
  const kicked = {
    model: { coordinates: ["x"], hamiltonian: "p_x^2/4" },
    events: [{ when: "t = 1", set: { p_x: 2 } }],
  };
  near(at(kicked, 3, ["x"]).x, 2, 1e-14);
});

test("what cannot be set is refused by its field", () => {
  const setting = (model, set) => ({ model, events: [{ when: "t = 1", set }] });
  refuses(setting(FREE, { energy: 1 }), /events\[0\]\.set\.energy.*cannot be set/);
  refuses(setting(FREE, ["x"]), /events\[0\]\.set.*an object/);
  refuses(setting({ coordinates: ["x"], hamiltonian: "p_x^2" }, { x_dot: 1 }), /momentum/);
  const row = { coordinates: ["q[1..N]"], parameters: { N: 2 }, lagrangian: "sum(q[i]'^2, i=1..N)" };
  refuses(setting(row, { N: 3 }), /N sets a range/);
  refuses({ model: { ...PLANE, constraints: [{ equation: "y", while: "lambda1 > 0" }] } }, /while/);
  assert.throws(() => engine.run(bouncing(1), { at: "bounc" }), /did you mean bounce/);
});

test("a value may have a unit, and one in the wrong unit warns", () => {
  const model = {
    coordinates: [{ name: "x", unit: "m" }],
    parameters: { m: { value: 1, unit: "kg" } },
    lagrangian: "m x'^2/2",
  };
  const kicked = (x_dot) => at({ model, events: [{ when: "t = 1", set: { x_dot } }] }, 2, ["x"]);
  near(kicked("36 km/h").x, 10, 1e-13);
  assert.deepEqual(kicked("1 - x'").run.warnings, []);
  assert.match(kicked("m*x'").run.warnings[0], /set\.x_dot: the value should be in m\/s/);
});

test("a parameter that is set shows in columns, integrals and the energy", () => {
  const model = { coordinates: ["x"], parameters: { k: 1 }, lagrangian: "x'^2/2 - k x^2/2" };
  const scenario = { model, initial: { x: 1 }, events: [{ when: "t = pi", set: { k: 4 } }] };
  const wanted = {
    k: 4,
    energy: 2,
    "initial(k)": 1,
    "integral(k)": Math.PI + 4,
    "integral(x)": -Math.sin(2) / 2,
  };
  const end = at(scenario, Math.PI + 1, Object.keys(wanted));
  for (const [name, value] of Object.entries(wanted)) near(end[name], value, 1e-13, name);
  assert.deepEqual(end.run.warnings, []);
});

test("a string wraps on a peg, by a set or by two constraints", () => {
  const bySet = {
    model: { ...PLANE, parameters: { d: 0 }, constraints: ["x^2 + (y + d)^2 = (1 - d)^2"] },
    events: [{ when: "x", set: { d: "0.5 - d" } }],
  };
  const constraints = [
    { equation: "x^2 + y^2 = 1", while: "x > 0" },
    { equation: "x^2 + (y + 0.5)^2 = 0.25", while: "x <= 0" },
  ];
  for (const scenario of [bySet, { model: { ...PLANE, constraints } }]) {
    const run = engine.run(
      { ...scenario, initial: { x: 0.6, y: -0.8 }, duration: 12 },
      { at: "x'", columns: ["x", "y"] },
    );
    assert.deepEqual([run.stopped, run.warnings], [null, []]);
    for (const [k, x] of [-0.4, 0.6, -0.4, 0.6].entries()) near(run.columns.x[k], x, 1e-12);
  }
});

test("a slack string snaps taut without rebound, and pulls nothing before", () => {
  const model = {
    ...PLANE,
    constraints: [{ name: "string", equation: "sqrt(x^2 + y^2) = 1", while: "sqrt(x^2 + y^2) >= 1" }],
  };
  for (const solver of SOLVERS) {
    const scenario = { model, initial: { x: 0.6, y: 0 }, solver };
    const before = at(scenario, 1, ["string_lambda", "constraint_error", "y"]);
    assert.deepEqual([before.string_lambda, before.constraint_error], [0, 0]);
    const after = at(scenario, 9, ["energy", "x^2 + y^2"]);
    near(after.energy, -0.8 + 0.8 * 0.36, solver.step ? 1e-4 : 1e-7, solver.method);
    near(after["x^2 + y^2"], 1, 1e-6);
  }
});

test("a velocity constraint holds for a while, and a kick at its end is kept", () => {
  const model = { ...FALL, velocity_constraints: [{ equation: "y' = 0", while: "1 < t < 2" }] };
  near(at({ model }, 3, ["y"]).y, -1, 1e-13);
  near(at({ model, events: [{ when: "t = 2", set: { y_dot: 1 } }] }, 3, ["y"]).y, 0, 1e-13);
});

test("a constraint that begins where the positions do not fit stops the run", () => {
  const model = { ...PLANE, constraints: [{ name: "rail", equation: "y = 0", while: "t > 1" }] };
  assert.match(
    engine.run({ model }).stopped,
    /t = 1: the constraint rail begins, but the positions do not fit/,
  );
});

test("scrubbing back across events gives the same bits", () => {
  const scenario = bouncing(1, { duration: 60_000 });
  const times = [59_999.5, 3.25, 20_000.5];
  const columns = ["y", "n"];
  const run = engine.run(scenario, { times, columns });
  withMotion(scenario, (motion) => {
    while (!motion.advance(60_000));
    assert.deepEqual(motion.sample(times, columns), run.columns);
  });
  assert.deepEqual([...run.columns.n], [30_000, 2, 10_000]);
});

test("analyses keep the events that act, or say why they cannot", () => {
  const ball = bouncing(1, { duration: 41.5 });
  near(engine.swings(ball, { count: 2 }).time, 4, 1e-12);
  assert.throws(() => engine.modes(ball), /the event bounce sets y_dot/);
  assert.throws(() => engine.conserved(ball), /the event bounce sets n/);
  const logistic = [{ when: "sin(pi t)", set: { x: "4 x (1 - x)", x_dot: 0 } }];
  const kicked = drifting(logistic, { initial: { x: 0.3 }, duration: 200 });
  near(engine.lyapunov(kicked).exponent, Math.LN2, 0.05);
});

test("the equations say what each event sets, and when each constraint holds", () => {
  const model = { ...FLOOR, velocity_constraints: [{ equation: "y' = 0", while: "t < 1" }] };
  const events = [
    { when: "y = 1", direction: "up", if: "n < 2", set: { "y'": 0, n: "n + 1" } },
    { when: "floor.impact", once: true, set: { n: 0 } },
  ];
  const lines = engine
    .equations({ model, events })
    .flatMap((section) => section.lines.map(({ text }) => text));
  assert.deepEqual(lines.slice(-4, -1), [
    "y' = 0 while t < 1",
    "y' := 0, n := n + 1 when y = 1 upwards if n < 2",
    "n := 0 once, when floor.impact",
  ]);
  assert.doesNotMatch(lines.join(), /holds/);
});

test("the new formulas are translated", () => {
  const model = { ...FALL, velocity_constraints: [{ equation: "y' = 0", while: "t \\le \\frac{1}{2}" }] };
  const events = [{ when: "t = 1", if: "\\dot{y} < 0", set: { y_dot: "-\\frac{\\dot{y}}{2}" } }];
  near(at(engine.translate({ model, events }), 1, ["y_dot"]).y_dot, 0.25, 1e-14);
});
