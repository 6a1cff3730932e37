import assert from "node:assert/strict";
import { test } from "node:test";
import { engine } from "./support.ts";

const pendulum = (parameters = {}) => ({
  model: {
    coordinates: ["theta"],
    parameters: { m: 1, g: 9.81, l: 1, b: 0, ...parameters },
    lagrangian: "m l^2 theta'^2/2 + m g l cos(theta)",
    dissipation: "b theta'^2/2",
  },
  initial: { theta: 0.01 },
});

/** Each case is an equation, its verdict, and the fault's kind, term and mended term as far as they are given. */
function judges(scenario, cases) {
  for (const [equation, ...wanted] of cases) {
    const {
      verdict,
      faults: [fault],
      message,
    } = engine.checkEquation(scenario, equation);
    const found = [verdict, fault?.kind, fault?.term, fault?.mended].slice(0, wanted.length);
    assert.deepEqual(found, wanted, `${equation}: ${verdict}: ${message}`);
  }
}

const PENDULUM_CASES = [
  ["m l^2 theta'' + b theta' + m g l sin(theta) = 0", "right"],
  ["theta'' = -(g/l) sin(theta) - b theta'/(m l^2)", "right"],
  ["(m l^2 theta')' + b theta' + 2 m g l sin(theta/2) cos(theta/2)", "right"],
  [String.raw`ml^2\ddot\theta + b\dot\theta = -mgl\sin\theta`, "right"],
  ["m*l**2*diff(theta(t), t, 2) + b*diff(theta(t), t) + m*g*l*sin(theta(t))", "right"],
  ["m l^2 theta''[t] + b theta'[t] == -m g l Sin[theta[t]]", "right"],
  ["0 = 0", "trivial"],
  ["theta'' (sin(theta)^2 + cos(theta)^2) = theta''", "trivial"],
  ["m l^2 theta'' + b theta' = m g l sin(theta)", "wrong", "sign", "m*g*l*sin(theta)"],
  ["m l^2 theta'' + 2 b theta' = -m g l sin(theta)", "wrong", "factor", "2*b*theta_dot", "b*theta_dot"],
  [
    "m l^2 theta'' + b theta' = -m g l cos(theta)",
    "wrong",
    "function",
    "m*g*l*cos(theta)",
    "m*g*l*sin(theta)",
  ],
  ["m l^2 theta'' + b theta' = -m g l sin(2 theta)", "wrong", "factor"],
  ["m l^2 theta'' + b theta' + m l^2 theta'^2 = -m g l sin(theta)", "wrong", "extra", "m*l^2*theta_dot^2"],
  ["m l^2 theta'' + b theta' = -m g l theta", "small-angle"],
  ["m l^2 theta'' + b theta' = m g l theta", "wrong"],
  ["theta'' = sqrt(-1 - theta^2)", "wrong", undefined],
  ["theta'^2 = g cos(theta)/l", "wrong", undefined],
];

test("a pendulum's equation is judged in any form and notation", () =>
  judges(pendulum({ b: 0.1 }), PENDULUM_CASES));

test("the verdicts are the same in any units", () => {
  judges(pendulum({ m: 1e-27, l: 1e-9, g: 1e12, b: 1e-36 }), PENDULUM_CASES);
  judges(pendulum({ m: 1e30, l: 1e11, g: 1e-3, b: 1 }), PENDULUM_CASES.slice(0, 9));
});

test("several slips are named together", () => {
  const { faults } = engine.checkEquation(pendulum({ b: 0.1 }), "theta'' = (g/l) sin(theta)");
  assert.deepEqual(faults.map(({ kind, term }) => `${kind} ${term}`).sort(), [
    "missing b*theta_dot",
    "sign m*g*l*sin(theta)",
  ]);
});

test("it must hold for other values of the parameters", () =>
  judges(pendulum(), [
    ["theta'' = -(g/l) sin(theta)", "current-values", "missing", "b*theta_dot"],
    [
      "m l^2 theta'' + b theta' = -m g sin(theta)",
      "current-values",
      "factor",
      "m*g*sin(theta)",
      "m*g*l*sin(theta)",
    ],
    [
      "m l^2 theta'' + b theta' = -9.81 m l sin(theta)",
      "current-values",
      "factor",
      "9.81*m*l*sin(theta)",
      "m*g*l*sin(theta)",
    ],
  ]));

test("multipliers may be kept or eliminated, and the constraint used, but it alone is not enough", () => {
  const model = {
    coordinates: ["x", "y"],
    parameters: { m: 2, g: 9.81, a: 0.7 },
    lagrangian: "m (x'^2 + y'^2)/2 - m g y",
    constraints: ["y = a x^2"],
  };
  judges({ model, initial: { x: 1 } }, [
    ["m y'' = -m g - lambda1", "right"],
    ["m y'' = -m g + lambda1", "wrong", "sign", "lambda1"],
    ["x'' + 2 a x (y'' + g) = 0", "right"],
    ["(1 + 4 a^2 x^2) x'' + 4 a^2 x x'^2 + 2 a g x = 0", "right"],
    ["(1 + 4 a y) x'' + 8 a^2 x x'^2 + 2 a g x = 0", "wrong", "factor", "8*a^2*x*x_dot^2", "4*a^2*x*x_dot^2"],
    ["y'' = 2 a (x x'' + x'^2)", "constraint"],
    ["y'' = -g", "wrong", "missing", "lambda1"],
  ]);
});

test("Hamilton's equations are judged singly or joined", () => {
  const model = { coordinates: ["x"], parameters: { m: 2, k: 3 }, hamiltonian: "p_x^2/(2 m) + k x^4/4" };
  judges({ model, initial: { x: 1 } }, [
    ["x' = p_x/m", "right"],
    ["p_x' = -k x^3", "right"],
    ["m x'' = -k x^3", "right"],
    ["p_x' = k x^3", "wrong", "sign"],
  ]);
});

test("an equation that holds in one regime, or on one side, says so", () => {
  const model = {
    coordinates: ["x"],
    parameters: { m: 2, k: 3, g: 9.81, mu: 0.3 },
    lagrangian: "m x'^2/2 - k x^2/2",
    friction: [{ name: "rub", slip: "x'", normal: "m g", kinetic: "mu" }],
  };
  const said = (equation) => engine.checkEquation({ model, initial: { x: 3 } }, equation).message;
  assert.equal(said("m x'' = -k x + rub_friction"), "It is equivalent to the equation of motion.");
  assert.match(said("m x'' = -k x - mu m g sign(x')"), /equivalent.*while it slides/);
  assert.match(said("m x'' = -k x - mu m g"), /only where x_dot > 0/);
  assert.doesNotMatch(said("x'' = 0"), /equivalent|follows/);
  const ball = {
    coordinates: ["y"],
    parameters: { g: 9.81 },
    lagrangian: "y'^2/2 - g y",
    contacts: [{ name: "floor", gap: "y" }],
  };
  assert.match(
    engine.checkEquation({ model: ball, initial: { y: 1 } }, "y'' = -g").message,
    /while no contact touches/,
  );
  judges({ model: ball, initial: { y: 1 } }, [
    ["y'' = -g + floor_force", "right"],
    ["y'' = -g - floor_force", "wrong", "sign", "floor_force"],
  ]);
});

test("constraints that cannot hold together are tried in turn", () => {
  const model = {
    coordinates: ["x", "y"],
    parameters: { g: 9.81, a: 0.5 },
    lagrangian: "(x'^2 + y'^2)/2 - g y",
    constraints: [
      { equation: "y = 0", while: "x < 0" },
      { equation: "y = a x", while: "x >= 0" },
    ],
  };
  const said = (equation) => engine.checkEquation({ model, initial: { x: -1 } }, equation).message;
  assert.match(said("(1 + a^2) x'' = -a g"), /follows.*while just one of the constraints/);
  assert.match(said("y'' = -g"), /are off/);
});

test("the equations that the presets show are right, and when a little off are not", () => {
  let count = 0;
  const byModel = new Map(
    Object.entries(engine.presets()).map((entry) => [JSON.stringify(entry[1].model), entry]),
  );
  for (const [name, preset] of byModel.values()) {
    const { lines, abbreviations } = engine
      .equations(preset)
      .find(({ title }) => title === "Equations of motion");
    const { text } = lines[0];
    const isFamily = lines.some(({ range }) => range);
    if (abbreviations > 0 || isFamily || preset.model.collisions || lines.length > 4) continue;
    const { verdict, message } = engine.checkEquation(preset, text);
    assert.equal(verdict, "right", `${name}: ${text}: ${message}`);
    const [left, right] = text.split(" = ");
    const off = left === "0" || right === "0" ? `${text} + 1/1000` : `1.001*(${left}) = ${right}`;
    assert.notEqual(engine.checkEquation(preset, off).verdict, "right", `${name}: ${off}`);
    count++;
  }
  assert.ok(count > 25, `only ${count}`);
});

test("bad input is refused with its field and place", () => {
  for (const equation of ["", "theta'' = (", "theta'' = -zork sin(theta)", String.raw`\frac{1}{`])
    assert.throws(() => engine.checkEquation(pendulum(), equation), {
      name: "ScenarioError",
      field: "equation",
    });
  const many = { model: { coordinates: ["x[1..70]"], lagrangian: "sum(x[i]'^2, i=1..70)" } };
  assert.throws(() => engine.checkEquation(many, "x[1]'' = 0"), /more equations than the 64/);
  assert.equal(engine.readEquation(pendulum(), String.raw`\ddot\theta=0`).tex, String.raw`\ddot{\theta} = 0`);
});
