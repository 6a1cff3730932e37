import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "least-action";
import { createRandom } from "../trust/random.ts";

const engine = await load();

function scenarioOf({ field, formula, coordinates, parameters, definitions, initial }) {
  return {
    model: { coordinates, parameters, definitions, [field.slice("model.".length)]: formula },
    initial,
  };
}

const atStart = (proposal, columns) =>
  Object.values(engine.run(scenarioOf(proposal), { times: [0], columns }).columns).map(([value]) => value);
const near = (actual, expected, text) =>
  assert.ok(Math.abs(actual - expected) < 1e-9, `${text}: ${actual} ≠ ${expected}`);

const NOTEBOOK = `import sympy as sp
from sympy.physics.mechanics import *
# A pendulum
t = sp.symbols('t')
m, g, l = sp.symbols('m g l', positive=True)
theta = sp.Function('theta')(t)
x = l*sp.sin(theta)   # the bob
y = -l*sp.cos(theta)
T = sp.Rational(1, 2)*m*(x.diff(t)**2 +
                         y.diff(t)**2)
V = m*g*y
L = T - V
eq = sp.solve(sp.diff(L, theta), theta)`;

test("a pendulum, however it is pasted, swings as -g/l sin(theta)", () => {
  for (const [text, length = 1] of [
    ["L = ½ml²θ̇² − mgl(1 − cosθ)"],
    ["1/2 ml^2 theta'^2 + mgl cos(theta)"],
    ["$$\\mathcal{L}(\\theta, \\dot\\theta) = \\frac{1}{2} m l^2 \\dot{\\theta}^2 + m g l \\cos\\theta.$$"],
    ["L = 1/2 m L^2 thetadot^2 + m g L cos(theta)"],
    ["\\begin{align} T &= \\frac12 m l^2 \\dot\\theta^2, \\\\ V &= -mgl\\cos\\theta \\end{align}"],
    ["L = 1/2 m l^2 theta'[t]^2 + m g l Cos[theta[t]]"],
    ["syms theta(t) m g\r\nl = 2; % metres\r\nL = m*l^2*diff(theta,t)^2/2 ...\r\n + m*g*l*cos(theta);", 2],
    [
      "m, l = 3, 0.25\nT = m l^2 theta'^2/4\nT += m l^2 theta'^2/4\nV(theta) = -m g l cos(theta)\nL = T - V(theta)",
      0.25,
    ],
    [
      "l = 50 cm, m = 2 kg\nx_dot = l cos(theta) theta_dot\ny_dot = l sin(theta) theta_dot\nL = m (x_dot^2 + y_dot^2)/2 + m g l cos(theta)",
      0.5,
    ],
    ["L = 4\nLag = m L^2 theta'^2/2 + m g L cos(theta)", 4],
    ["H = p^2/(2 m l^2) - m g l cos(theta)"],
    ["The Lagrangian is\nL = 1/2 ml^2 θ'^2 + mgl cos θ,   (2.1)"],
    ["theta = dynamicsymbols('q')\nw = dynamicsymbols('q', 1)\nL = m*l**2*w**2/2 + m*g*l*cos(theta)"],
    ["theta = symbols('q', cls=Function)\ntheta = theta(t)\nw = diff(theta, t)\nL = w**2/2 + g*cos(theta)"],
    [NOTEBOOK],
  ]) {
    const [proposal] = engine.propose(text);
    assert.deepEqual(proposal.coordinates, ["theta"], text);
    const [theta, acceleration] = atStart(proposal, ["theta", "theta_ddot"]);
    assert.ok(Math.abs(acceleration) > 1, text);
    near(acceleration, (-9.81 / length) * Math.sin(theta), text);
  }
});

test("a block's lines become definitions and parameters, and what is not used is listed", () => {
  const [proposal] = engine.propose(NOTEBOOK);
  assert.deepEqual(Object.keys(proposal.definitions), ["x", "y", "T", "V"]);
  assert.deepEqual(proposal.parameters, { m: "1", g: "9.81", l: "1" });
  assert.deepEqual(proposal.leftOut, ["eq = sp.solve(sp.diff(L, theta), theta)"]);
});

test("a coordinate that moves only inside a definition is found", () => {
  const [cart] = engine.propose(
    "x = s + x0 + l sin(θ)\ny = -l cos(θ)\nL = M s'^2/2 + m (x'^2 + y'^2)/2 - m g y",
  );
  assert.deepEqual(cart.coordinates, ["s", "theta"]);
});

test("the start that is chosen moves every coordinate, and runs to the end", () => {
  for (const text of [
    "1/2 m y'^2 - mgy",
    "1/2 m (x'^2 + y'^2) - mgy",
    "1/2 m (r'^2 + r^2 phi'^2) + GMm/r",
    "1/2 m (x'^2 + y'^2) + k/sqrt(x^2 + y^2)",
    "1/2 m l^2 (theta'^2 + sin(theta)^2 phi'^2) + m g l cos(theta)",
    "3/4 m (R - r)^2 theta'^2 + m g (R - r) cos(theta)",
    "1/2 m (x1'^2 + x2'^2) - 1/2 k (x2 - x1)^2",
    "H = (px^2 + py^2)/(2m) + m g y",
  ]) {
    const [proposal] = engine.propose(text);
    const { columns, stopped } = engine.run(scenarioOf(proposal), { samples: 20 });
    assert.equal(stopped, null, text);
    for (const name of proposal.coordinates)
      assert.ok(Math.max(...columns[name]) - Math.min(...columns[name]) > 0.05, `${name} in ${text}`);
  }
});

test("in a model, only what is new is declared", () => {
  const scenario = { model: { coordinates: ["x"], parameters: { m: 2 }, lagrangian: "" } };
  const [force] = engine.propose("-b\\dot{x} + F\\cos(\\omega t)", { field: "model.forces.x", scenario });
  assert.deepEqual([force.coordinates, Object.keys(force.parameters)], [[], ["b", "F", "omega"]]);
  assert.deepEqual(engine.propose("m = 3\nL = M x'^2 - m x")[0].parameters, { M: "2", m: "3" });
  const [block] = engine.propose("u = a x\nw = u^2", { field: "model.definitions.", scenario });
  assert.deepEqual([block.formula, block.definitions], ["", { u: "a x", w: "u^2" }]);
});

test("what cannot be a model is refused with its reason", () => {
  for (const [text, reason] of [
    ["T - V", /T and V are not defined/],
    ["m\\ddot{x} = -kx", /equation of motion/],
    ["1/2 m v^2 - m g h", /nothing in this moves/],
    ["T = m x'^2 ? 2\nL = T", /\?/],
    ["L = 1/2 m x'^2 - U(x)", /U\(x\) is a function that is not given/],
    ["L = 1/2 m x'^2 + F(t) x", /F\(t\) is a function that is not given/],
    ["\\dot{\\mathbf{r}}^2 + k/|\\mathbf{r}|", /r is a vector/],
    ["x".repeat(30_000), /limit/],
    [`T = x'^2\n${"T = T*T\n".repeat(60)}L = T`, /limit/],
  ]) {
    assert.throws(() => engine.propose(text), { name: "ScenarioError", reason }, text.slice(0, 40));
  }
  for (const text of ["", "# nothing", "import sympy"]) assert.deepEqual(engine.propose(text), []);
});

test("any scramble of a paste gets proposals or a ScenarioError", () => {
  const { below, pick } = createRandom(3);
  const pieces = [
    ...NOTEBOOK.split(/\b/),
    ..."=\n;,()[]{}'^/\\$%½θ𝑚",
    "H = ",
    "p",
    "x_dot = ",
    "mgl",
    "syms ",
  ];
  let understood = 0;
  for (let round = 0; round < 160; round++) {
    const parts = (round % 2 ? NOTEBOOK : "T = 1/2 ml^2 θ'^2\nL = T + mgl/2 cos(θ)").split(/\b/);
    for (let edits = 1 + below(4); edits > 0; edits--)
      parts.splice(below(parts.length), below(3), pick(pieces));
    const field = pick(["model.lagrangian", "model.hamiltonian", "model.definitions.", "events[0].when"]);
    try {
      understood += engine.propose(parts.join(""), { field }).length;
    } catch (error) {
      assert.equal(error.name, "ScenarioError", `${field}: ${parts.join("")}: ${error.message}`);
    }
  }
  assert.ok(understood > 15);
});
