import assert from "node:assert/strict";
import { test } from "node:test";
import {
  allNear,
  blowUp,
  cartesianPendulum,
  driven,
  engine,
  G,
  near,
  pendulum,
  preset,
  refusal,
  typed,
} from "./support.ts";

const whole = (scenario, options = {}) => engine.potential(scenario, { portrait: true, ...options });
const placesOf = ({ equilibria }, kind) => equilibria.filter((one) => one.kind === kind).map(({ x }) => x);
const ofEquations = (model, initial) => ({ model, initial, duration: 20 });

function assertCurve({ positions, values }, truth, tolerance = 1e-9) {
  const shown = [...positions.keys()].filter((i) => Math.abs(values[i]) < 1e3);
  assert.ok(shown.length > 300);
  for (const i of shown) near(values[i], truth(positions[i]), tolerance * (1 + Math.abs(values[i])));
}

function assertKeeps(lines, invariant, tolerance) {
  assert.ok(lines.length > 0);
  for (const { x, y } of lines)
    for (const i of x.keys()) near(invariant(x[i], y[i]), invariant(x[0], y[0]), tolerance, "the invariant");
}

test("a pendulum has its cosine, turning points and separatrix, in an angle or in x and y", () => {
  for (const scenario of [pendulum(2), cartesianPendulum({ x: Math.sin(2), y: -Math.cos(2) })]) {
    const { curve, portrait, cyclic, forces } = whole(scenario);
    assert.deepEqual([cyclic, forces, curve.x.repeats], [[], "none", true]);
    assertCurve(curve, (theta) => -G * Math.cos(theta), 1e-7);
    allNear(curve.turningPoints, [-2, 2], 1e-7);
    allNear(placesOf(portrait, "saddle"), [-Math.PI, Math.PI], 1e-6);
    allNear(placesOf(portrait, "centre"), [0], 1e-6);
    assert.equal(portrait.separatrices.length, 6);
    for (const { x, y } of portrait.separatrices)
      for (const i of x.keys()) near(Math.abs(y[i]), 2 * Math.sqrt(G) * Math.abs(Math.cos(x[i] / 2)), 2e-3);
    assertKeeps(portrait.lines, (theta, rate) => rate ** 2 / 2 - G * Math.cos(theta), 1e-3);
  }
});

test("Kepler's problem has one effective potential, in polar coordinates, in x and y, and as a Hamiltonian", () => {
  for (const scenario of [
    typed(["r", "phi"], "(r'^2 + r^2 phi'^2)/2 + 1/r", { r: 0.4, phi_dot: 5 }),
    preset("gallery/kepler-orbit"),
    {
      model: { coordinates: ["x", "y"], hamiltonian: "(p_x^2 + p_y^2)/2 - 1/sqrt(x^2 + y^2)" },
      initial: { y: 0.4, p_x: -2 },
    },
  ]) {
    const { curve, cyclic, portrait } = whole(scenario);
    near(cyclic[0].momentum, 0.8, 1e-14);
    assertCurve(curve, (r) => 0.32 / r ** 2 - 1 / r);
    allNear(curve.turningPoints, [0.4, 1.6], 1e-12);
    allNear(placesOf(curve, "minimum"), [0.64], 1e-7);
    allNear(placesOf(portrait, "centre"), [0.64], 1e-7);
  }
});

test("a top's and a spherical pendulum's curves are the textbook's", () => {
  const top = typed(
    ["theta", "phi", "psi"],
    "(theta'^2 + phi'^2 sin(theta)^2) + (psi' + phi' cos(theta))^2/2 - 3 cos(theta)",
    { theta: 0.9, psi_dot: 8 },
  );
  assertCurve(engine.potential(top).curve, (theta) => {
    const across = (8 * Math.cos(0.9) - 8 * Math.cos(theta)) / Math.sin(theta);
    return across ** 2 / 4 + 32 + 3 * Math.cos(theta);
  });
  const momentum = 2 * Math.sin(1) ** 2;
  const { curve } = engine.potential({ model: "spherical-pendulum", initial: { theta: 1, phi_dot: 2 } });
  assertCurve(curve, (theta) => (momentum / Math.sin(theta)) ** 2 / 2 - G * Math.cos(theta), 1e-5);
  assert.equal(curve.equilibria.length, 1);
});

test("a bead's one well on a turning hoop becomes two", () => {
  const wells = (omega) => {
    const lagrangian = `((sin(theta) cos(${omega} t))'^2 + (sin(theta) sin(${omega} t))'^2 + cos(theta)'^2)/2 + 4 cos(theta)`;
    return placesOf(engine.potential(typed(["theta"], lagrangian, { theta: 0.3 })).curve, "minimum");
  };
  allNear(wells(1.9), [0], 1e-7);
  allNear(wells(2.1), [-Math.acos(4 / 2.1 ** 2), Math.acos(4 / 2.1 ** 2)], 1e-7);
});

test("a relativistic orbit's energy is not quadratic", () => {
  const scenario = typed(["r", "phi"], "-sqrt(1 - r'^2 - r^2 phi'^2) + 0.3/r", { r: 1, phi_dot: 0.6 });
  assertCurve(engine.potential(scenario).curve, (r) => Math.sqrt(1 + (0.75 / r) ** 2) - 0.3 / r, 1e-7);
});

test("a contact is a wall, and a pole ends the range", () => {
  const { curve } = engine.potential(preset("gallery/bouncing-ball"));
  allNear(curve.turningPoints, [0, 1], 1e-12);
  near(curve.walls[0][1], 0, 1e-12);
  refusal(() => engine.potentialStart(preset("gallery/bouncing-ball"), { x: -0.05 }), /behind a wall/);
  const fall = { ...typed(["r"], "r'^2/2 + 1/r", { r: 1 }), duration: 1.1 };
  const pole = engine.potential(fall).curve;
  assert.deepEqual(pole.equilibria, []);
  near(pole.x.range[0], 0, 1e-6);
});

test("a damped pendulum's separatrix leads to the top", () => {
  const scenario = preset("gallery/pendulum-lab", { parameters: { b: 1, l: 1, g: G } });
  const { portrait, forces } = whole(scenario);
  assert.equal(forces, "steady");
  assert.deepEqual(
    portrait.equilibria.map(({ kind }) => kind),
    ["saddle", "sink", "saddle"],
  );
  const { x, y } = portrait.separatrices.find((line) => line.x.at(-1) > 3 && line.x[0] < 0);
  const i = x.findIndex((theta) => theta > 0);
  const highest = (factor) => {
    const start = engine.potentialStart(scenario, { x: x[i], y: factor * y[i] });
    return Math.max(...engine.run(start, { columns: ["theta"] }).columns.theta);
  };
  assert.ok(highest(0.9999) < Math.PI && highest(1.0001) > 2 * Math.PI);
});

test("equations alone, and a Hamiltonian, have portraits in their own state", () => {
  const prey = whole(
    ofEquations({ states: ["u", "v"], equations: ["u' = u - u v", "v' = u v - v"] }, { u: 2, v: 1 }),
  );
  assert.deepEqual([prey.curve, prey.energy], [null, null]);
  allNear(placesOf(prey.portrait, "centre"), [1], 1e-7);
  const loops = prey.portrait.lines.filter(({ x, y }) => Math.min(...x, ...y) > 0.1);
  assertKeeps(loops, (u, v) => u + v - Math.log(u * v), 1e-4);
  const vanDerPol = ofEquations({ coordinates: ["x"], equations: ["x'' = (1 - x^2) x' - x"] }, { x: 0.2 });
  allNear(placesOf(whole(vanDerPol).portrait, "source"), [0], 1e-7);
  refusal(() => engine.potential(vanDerPol), /no potential/);
  const { portrait } = whole({
    model: { coordinates: ["x"], hamiltonian: "p_x^2/6 - x^2/2 + x^4/4" },
    initial: { x: 1.1 },
  });
  assert.equal(portrait.y.formula, "p_x");
  assert.equal(portrait.separatrices.length, 2);
  assertKeeps(portrait.separatrices, (x, p) => p ** 2 / 6 - x ** 2 / 2 + x ** 4 / 4, 1e-5);
});

test("a drive is left out of the portrait, and a run that breaks down says so", () => {
  const { forces, portrait } = whole(driven);
  assert.equal(forces, "driven");
  assert.equal(placesOf(portrait, "centre").length, 1);
  assert.match(engine.potential(blowUp).stopped, /t = /);
});

test("two degrees of freedom give a map", () => {
  const { map, curve } = engine.potential(preset("gallery/henon-heiles", { initial: { p_x: 0.57 } }));
  assert.equal(curve, null);
  const along = ({ range: [low, high] }, index) => low + ((high - low) * index) / (map.size - 1);
  for (const [cell, value] of map.values.entries()) {
    const [x, y] = [along(map.x, cell % map.size), along(map.y, Math.floor(cell / map.size))];
    near(value, (x * x + y * y) / 2 + x * x * y - y ** 3 / 3, 1e-12);
  }
  allNear(placesOf(map, "saddle"), [-Math.sqrt(0.75), 0, Math.sqrt(0.75)], 1e-6);
  allNear(placesOf(map, "minimum"), [0], 1e-6);
});

test("a burn gives another curve, from its time on", () => {
  const transfer = preset("gallery/hohmann-transfer", { parameters: { r1: 1, r2: 3 } });
  const [before, during] = [0, 4].map((at) => engine.potential(transfer, { at }));
  assert.deepEqual([before.from, before.until], [0, during.from]);
  allNear(during.curve.turningPoints, [1, 3], 1e-9);
  refusal(() => engine.potential(transfer, { at: -1 }), /^at: /);
});

test("a start that is picked keeps the cyclic momenta", () => {
  for (const [name, momentum, x] of [
    ["gallery/kepler-orbit", "x y' - y x'", 1.2],
    ["gallery/heavy-top", "p_phi", 1.1],
    ["spherical-pendulum/precessing-ellipse", "p_phi", 0.8],
  ]) {
    const { portrait } = whole(preset(name));
    const columns = [momentum, portrait.x.formula, portrait.y.formula];
    const read = (scenario) =>
      Object.values(engine.run(scenario, { times: [0], columns }).columns).map(([value]) => value);
    const picked = engine.potentialStart(preset(name), { x, y: 0.3 });
    allNear(read(picked), [read(preset(name))[0], x, 0.3], 1e-6);
  }
});

test("where no one potential describes a system, it says why", () => {
  for (const [name, reason] of [
    ["gallery/kapitza-pendulum", /changes with time/],
    ["gallery/rolling-disk", /constraints on the velocities/],
    ["gallery/figure-eight", /6 degrees of freedom/],
    ["gallery/cart-pole", /also depends on I/],
  ])
    refusal(() => engine.potential(preset(name)), reason);
  refusal(() => engine.potential(typed(["x"], "x'^2/2", { x_dot: 1 })), /cyclic/);
});
