import assert from "node:assert/strict";
import { test } from "node:test";
import { METHODS } from "../soak/soak.ts";
import { engine, near } from "./support.ts";

const ERRORS = { taylor: 1e-11, dop853: 1e-8, radau: 1e-6, rk4: 1e-9, midpoint: 1e-5, euler: 2e-2 };
const solverOf = (method) => (METHODS.indexOf(method) < 3 ? { method } : { method, step: 1e-3 });

function endsAt(title, scenario, wanted) {
  test(title, () => {
    for (const method of METHODS) {
      const options = { times: [scenario.duration], columns: Object.keys(wanted) };
      const run = engine.run({ ...scenario, solver: solverOf(method) }, options);
      assert.deepEqual([run.stopped, run.warnings], [null, []], method);
      for (const [column, value] of Object.entries(wanted))
        near(run.columns[column][0], value, ERRORS[method], `${method}'s ${column}`);
    }
  });
}

function refusal(scenario) {
  try {
    engine.run(scenario);
  } catch (error) {
    return error;
  }
  assert.fail(`${JSON.stringify(scenario)} was accepted`);
}

const { sin, cos, exp, PI } = Math;

endsAt(
  "equations come in any order, and a coefficient may pass through zero",
  {
    model: {
      coordinates: ["x"],
      states: ["u"],
      equations: [
        "cos(t) u' - sin(t) x'' = -cos(t) u + sin(t) x",
        "cos(t) x'' + sin(t) u' = -cos(t) x - sin(t) u",
      ],
    },
    initial: { x: 1, u: 1 },
    duration: 2,
  },
  { x: cos(2), u: exp(-2), u_dot: -exp(-2), u_ddot: exp(-2), "integral(u)": 1 - exp(-2), "initial(u')": -1 },
);

endsAt(
  "a long family of states is coupled in its rates",
  {
    model: {
      states: ["u[1..N]"],
      parameters: { N: 30 },
      definitions: { "u[0]": 0, "u[N+1]": 0 },
      equations: [{ for: "i=1..N", equation: "3 (u[i]' + u[i]) + u[i-1]' + u[i-1] = (u[i+1]' + u[i+1])/2" }],
    },
    initial: { "u[i=1..N]": "i/N" },
    duration: 0.2,
  },
  { u1: exp(-0.2) / 30, u30: exp(-0.2) },
);

endsAt(
  "vectors of coordinates and states",
  {
    model: {
      coordinates: [{ name: "r", size: 2 }],
      states: [{ name: "w", size: 3 }],
      equations: ["w' = (0, 0, 1) × w", "r'' = -r"],
    },
    initial: { r: [1, 0], "r'": [0, 1], w: [1, 0, 2] },
    duration: 1,
  },
  { r_y: sin(1), w_y: sin(1), w_z: 2 },
);

endsAt(
  "a state beside a Hamiltonian",
  {
    model: {
      coordinates: ["x"],
      states: ["heat"],
      hamiltonian: "p_x^2/4",
      forces: { x: "-2 x'" },
      equations: ["heat' = 2 x'^2"],
    },
    initial: { p_x: 2 },
    duration: 1,
  },
  { heat: 1 - exp(-2), "energy + heat": 1 },
);

endsAt(
  "a force uses a state's rate, and the state an acceleration, on a constraint",
  {
    model: {
      coordinates: ["x", "y"],
      states: ["u"],
      lagrangian: "(x'^2 + y'^2)/2 - 2 x^2",
      constraints: ["y = x"],
      forces: { y: "-u'" },
      equations: ["u' = 2 x''"],
    },
    initial: { x: 1 },
    duration: 1,
  },
  { y: cos(1), u: -2 * sin(1) },
);

endsAt(
  "a state jumps with the acceleration that it follows, and no other does",
  {
    model: {
      coordinates: ["y"],
      states: ["v", "way"],
      lagrangian: "y'^2/2 - 2 y",
      contacts: [{ name: "floor", gap: "y", restitution: 0.5 }],
      equations: ["v' = y''", "way' = y'"],
    },
    initial: { y: 1 },
    duration: 1.25,
  },
  { v: 0.5, way: 0.1875 - 1 },
);

endsAt(
  "dry friction sticks in a typed equation, and drags on a state meanwhile",
  {
    model: {
      coordinates: ["x"],
      states: ["given"],
      equations: ["-x - 0.4 sign(x') = x''", "given' = 0.4 sign(x')"],
    },
    initial: { x: 1 },
    duration: 4,
  },
  { x: -0.2, x_dot: 0, given: -0.4 * PI + 0.2 * (4 - PI) },
);

endsAt(
  "a state sticks, and breaks away",
  { model: { states: ["u"], equations: ["u' = t - sign(u)"] }, initial: { u: 0.1 }, duration: 2 },
  { u: 0.5 },
);

endsAt(
  "conditions, integrals and initial values act in equations",
  {
    model: { states: ["u", "w"], equations: ["u' = -integral(u)", "if(t < 0.5, 1, 2) w' = initial(u)"] },
    initial: { u: 2 },
    duration: 1,
  },
  { u: 2 * cos(1), w: 1.5 },
);

endsAt(
  "a velocity constraint follows a state, and does not push on it",
  {
    model: {
      coordinates: ["x"],
      states: ["u"],
      lagrangian: "x'^2/2",
      velocity_constraints: ["x' = u"],
      equations: ["u' = -u"],
    },
    initial: { u: 1 },
    duration: 1,
  },
  { u: exp(-1), x: 1 - exp(-1), x_reaction: -exp(-1) },
);

endsAt(
  "friction catches a block on a belt whose speed is a state",
  {
    model: {
      coordinates: ["x"],
      states: ["u"],
      lagrangian: "x'^2/2",
      friction: [{ name: "belt", slip: "x' - u", normal: 1, kinetic: 2 }],
      equations: ["u' = -1"],
    },
    initial: { u: 1.5 },
    duration: 1,
  },
  { u: 0.5, x_dot: 0.5, x: 0.625, belt_friction: -1 },
);

endsAt(
  "a start is solved for a state",
  {
    model: { states: ["u"], definitions: { energy: "u^3 + u" }, equations: ["u' = -u"] },
    initial: { energy: 10 },
    duration: 1,
  },
  { u: 2 * exp(-1) },
);

test("what cannot be followed stops the run with its cause", () => {
  const stuck = { coordinates: ["x"], states: ["u"], hamiltonian: "p_x^2", equations: ["u' = -sign(u)"] };
  const heavy = { states: ["u"], equations: ["(2 + sign(u)) u' = -sign(u)"] };
  for (const method of METHODS) {
    for (const model of [stuck, heavy])
      assert.match(
        engine.run({ model, initial: { u: 0.1 }, solver: solverOf(method) }).stopped ?? method,
        /sticks/,
      );
  }
  const stopped = (equation) =>
    engine.run({ model: { states: ["u"], equations: [equation] }, initial: { u: 1 } }).stopped;
  assert.match(stopped("u' = u^2"), /t = 1: .*u grows without bound/);
  assert.match(stopped("u u' = -1"), /t = 0.5: .*singular.*u_dot/);
});

test("a faulty set is refused by its field", () => {
  const x = { coordinates: ["x"], equations: ["x'' = -x"] };
  const two = { states: ["a", "b"] };
  for (const [model, field, reason] of [
    [{ ...two, equations: ["a' = b"] }, "equations", /too few/],
    [{ ...x, equations: ["x'' = 1", "x'' = 2"] }, "equations", /too many/],
    [{ ...x, lagrangian: "x'^2" }, "equations", /no states/],
    [{ ...two, equations: ["a' = 1", "a' b' = 1"] }, "equations[1]", /linear/],
    [{ ...x, equations: ["x'' + sign(x'') = 1"] }, "equations[0]", /linear/],
    [{ ...two, equations: ["a'' = 1", "b' = 1"] }, "equations[0]", /a_ddot is past/],
    [{ ...x, equations: ["x' = 1"] }, "equations[0]", /none of the highest/],
    [{ ...two, equations: ["a' = 1", "a' = b"] }, "equations", /singular.*b_dot/],
    [{ ...two, equations: ["a' + 3 b' = 1", "0.1 a' + 0.3 b' = a"] }, "equations", /singular/],
    [{ ...x, constraints: ["x = 1"] }, "constraints", /take no/],
    [{ ...x, contacts: [{ name: "c", gap: "x" }] }, "contacts", /take no/],
    [{ ...x, forces: { x: 1 } }, "forces", /take no/],
    [{ ...x, states: ["x"] }, "states[0]", /both/],
  ]) {
    const error = refusal({ model });
    assert.equal(error.field, `model.${field}`, error.message);
    assert.match(error.reason, reason);
  }
  assert.throws(() => engine.run({ model: x }, { columns: ["energy"] }), /no energy of its own/);
  assert.deepEqual(Object.keys(engine.run({ model: x }).columns), ["t", "x", "x_dot"]);
  assert.equal(refusal({ model: { coordinates: ["x"], lagrangian: "x'' = -x" } }).code, "equation");
});

test("units are checked across an equation, and reach a state's rate", () => {
  const circuit = (equation) => ({
    model: {
      states: [{ name: "i", unit: "A" }],
      parameters: { L: { value: 1, unit: "H" }, R: { value: 1, unit: "ohm" } },
      equations: [equation],
    },
    initial: { i: "20 mA" },
  });
  const run = engine.run(circuit("L i' = -R i"), { times: [0] });
  assert.deepEqual([run.warnings, run.columns.i[0]], [[], 0.02]);
  assert.match(JSON.stringify(engine.run(circuit("L i' = -L i")).warnings), /model.equations\[0\]/);
});

test("pasted equations are translated", () => {
  const model = { states: ["u"], parameters: { k: 2 }, equations: ["\\dot{u} = -\\frac{u}{k}"] };
  near(
    engine.run(engine.translate({ model, initial: { u: 1 } }), { times: [2] }).columns.u[0],
    exp(-1),
    1e-12,
  );
});
