import assert from "node:assert/strict";
import { test } from "node:test";
import { allNear, driven, engine, G, near, pendulum, preset, refusal, typed } from "./support.ts";

const { cos, sin, sqrt } = Math;
const steady = (scenario) => engine.modes(scenario, { steady: true });
const fastest = ({ eigenvalues }) => Math.max(...eigenvalues.map(([, im]) => im));

test("modes at rest list every eigenvalue", () => {
  const of = (scenario) => engine.modes(scenario).eigenvalues.flat();
  allNear(of(pendulum(0.1)), [0, sqrt(G), 0, -sqrt(G)], 1e-12);
  allNear(of(pendulum(3)), [sqrt(G), 0, -sqrt(G), 0], 1e-12);
  allNear(of(typed(["x"], "x'^2/2 - x^2", {}, { dissipation: "3 x'^2/2" })), [-1, 0, -2, 0], 1e-12);
  const spiral = { model: { states: ["u", "v"], equations: ["u' = -u - 2 v", "v' = 2 u - v"] } };
  allNear(of(spiral), [-1, 2, -1, -2], 1e-12);
  allNear(steady(spiral).eigenvalues.flat(), [-1, 2, -1, -2], 1e-10);
});

test("what rounding leaves of a zero velocity takes no mode away", () => {
  const bicycle = preset("gallery/bicycle");
  const eigenvaluesWith = (psi_dot) =>
    steady({ ...bicycle, initial: { ...bicycle.initial, phi_dot: 0, psi_dot } }).eigenvalues.flat();
  const wanted = eigenvaluesWith(0);
  assert.equal(wanted.length, 10);
  allNear(eigenvaluesWith(2.5e-31), wanted, 1e-7);
});

test("a conical pendulum nods at its known rate, in any coordinates", () => {
  const theta = 0.7;
  const rate = sqrt(G / cos(theta));
  const initial = { theta, phi_dot: rate };
  const hamiltonian = `p_theta^2/2 + p_phi^2/(2 sin(theta)^2) - ${G} cos(theta)`;
  for (const scenario of [
    typed(["theta", "phi"], `(theta'^2 + sin(theta)^2 phi'^2)/2 + ${G} cos(theta)`, initial),
    { model: { coordinates: ["theta", "phi"], hamiltonian }, initial },
    { model: "spherical-pendulum", parameters: { l: 1, g: G }, initial },
  ]) {
    const found = steady(scenario);
    near(fastest(found), rate * sqrt(1 + 3 * cos(theta) ** 2), 1e-9);
    assert.deepEqual([found.coordinates, found.stability, found.warnings], [["theta"], "neutral", []]);
    const nod = found.modes.at(-1);
    near(
      engine.swings(nod.scenario, { count: 1, coordinate: "theta" }).time * nod.frequency,
      2 * Math.PI,
      0.05,
    );
  }
});

test("a top sleeps only if it spins fast enough, and one that is let go is given its steady precession", () => {
  const top = (c_dot) =>
    typed(["a", "b", "c"], "(a'^2 cos(b)^2 + b'^2)/2 + (c' + a' sin(b))^2/4 - cos(a) cos(b)", { c_dot });
  near(fastest(steady(top(5))), (2.5 + sqrt(2.5 ** 2 - 4)) / 2, 1e-9);
  near(steady(top(3)).eigenvalues[0][0], sqrt(4 - 1.5 ** 2) / 2, 1e-9);
  assert.deepEqual([steady(top(5)).stability, steady(top(3)).stability], ["neutral", "unstable"]);

  const found = steady(preset("gallery/heavy-top"));
  assert.match(found.warnings[0], /not steady/);
  const { theta, phi_dot, psi_dot } = found.equilibrium;
  const [across, about, weight] = [0.025, 0.005, G * 0.15];
  near(
    about * (psi_dot + phi_dot * cos(theta)) * phi_dot - across * phi_dot ** 2 * cos(theta),
    weight,
    1e-10,
  );
  const square = phi_dot ** 2 - (2 * weight * cos(theta)) / across + (weight / across / phi_dot) ** 2;
  near(fastest(found), sqrt(square), 1e-8);
});

test("a disk rolls upright at any heading, or in a circle", () => {
  const R = 0.3;
  const disk = (initial) =>
    steady(preset("gallery/rolling-disk", { initial: { theta_dot: 0, phi_dot: 0, ...initial } }));
  const square = (spin) => (12 * spin * spin - (4 * G) / R) / 5;
  near(fastest(disk({ theta: 0, phi: 1, psi_dot: 5 })), sqrt(square(5)), 1e-9);
  near(disk({ theta: 0, psi_dot: 2 }).eigenvalues[0][0], sqrt(-square(2)), 1e-9);
  const { equilibrium } = disk({ theta: 0.3, psi_dot: 8 });
  const run = engine.run(preset("gallery/rolling-disk", { initial: equilibrium }), {
    times: [3],
    columns: ["theta"],
  });
  assert.ok(sin(equilibrium.theta) > 0.1);
  near(run.columns.theta[0], equilibrium.theta, 1e-9);
});

test("the bicycle is stable between its weave speed and its capsize speed", () => {
  const bicycle = preset("gallery/bicycle");
  const at = (from, to) =>
    engine.sweep(bicycle, { x: { name: "v", from, to, count: 2 }, measure: { kind: "eigenvalues" } });
  // Meijaard and others' benchmark
  for (const [speed, sign] of [
    [4.29238253634, 1],
    [6.02426201539, -1],
  ]) {
    const { values, failures } = at(speed - 1e-6, speed + 1e-6);
    assert.deepEqual([failures, [...values].map(Math.sign)], [[], [sign, -sign]]);
  }
  const [standing, rolling] = at(0, 5).points;
  allNear(standing, [5.53094371765393, 3.13164324790656, 0, -3.13164324790656, -5.53094371765393], 1e-8);
  allNear(rolling, [0, -0.32286642900409, -0.77534188219585, -0.77534188219585, -14.07838969279822], 1e-8);
});

test("where nothing is steady, the error says why", () => {
  refusal(() => steady(driven), /depend on t/);
  refusal(() => steady(typed(["x"], "x'^2/2 - x")), /no steady motion.*Only x may advance/);
  refusal(() => steady(typed(["x"], "x'^2/2 - x^2 - x abs(x)/2")), /switch/);
  refusal(() => engine.modes(pendulum(0), { steady: true, about: 1 }), /^about: /);
});
