import assert from "node:assert/strict";
import { test } from "node:test";
import { assertClose, columnsOf, engine, pendulumPeriod } from "./support.ts";

const parameters = { l: 1.3, m: 0.7, g: 9.81 };
const { l, m, g } = parameters;
const ANGLES = ["theta", "phi", "theta_dot", "phi_dot"];
const from = (initial, duration = 6) => ({ model: "spherical-pendulum", parameters, initial, duration });

function inAngles(initial) {
  const lagrangian = "m l^2 (theta_dot^2 + sin(theta)^2 phi_dot^2)/2 + m g l cos(theta)";
  return { model: { coordinates: ["theta", "phi"], parameters, lagrangian }, initial, duration: 6 };
}

function inPlane(theta, theta_dot) {
  const lagrangian = "m l^2 theta_dot^2/2 + m g l cos(theta)";
  const model = { coordinates: ["theta"], parameters, lagrangian };
  return columnsOf({ model, initial: { theta, theta_dot }, duration: 6 }, ["theta", "theta_dot"]);
}

for (const [theta, phi, phi_dot] of [
  [1, 0.3, 1.5],
  [-0.7, 9, -2],
  [4, -20, 3],
  [8, Math.PI, -0.5],
]) {
  test(`agrees with the Lagrangian in angles from theta ${theta}, phi ${phi}`, () => {
    const initial = { theta, phi, theta_dot: 0.4, phi_dot };
    const names = [...ANGLES, "p_phi", "energy"];
    const inRadians = { ...initial, theta: `${theta} rad`, phi: `${phi} rad` };
    const found = columnsOf(from(inRadians), names);
    const wanted = columnsOf(inAngles(inRadians), names);
    for (const name of names) assertClose(found[name], wanted[name], 1e-9, name);
    for (const name of ANGLES) assertClose([found[name][0]], initial[name], 2e-15, name);
  });
}

test("a conical motion keeps its height, rate and tension", () => {
  const rate = Math.sqrt(g / (l * Math.cos(0.8)));
  const cone = from({ theta: 0.8, phi_dot: "sqrt(g/(l*cos(theta)))" }, 100);
  const { t, theta, phi, tension } = columnsOf(cone, ["t", "theta", "phi", "tension"]);
  assertClose(theta, 0.8, 1e-12);
  assertClose(
    phi,
    t.map((time) => rate * time),
    1e-10,
  );
  assertClose(tension, (m * g) / Math.cos(0.8), 1e-11);
});

test("a plane swing has the period of the elliptic integral", () => {
  const { time } = engine.swings(from({ theta: 2.5, phi: 0.7 }), { count: 3 });
  assertClose([time], 3 * pendulumPeriod(2.5, l, g), 1e-11);
});

for (const initial of [
  { theta: 1, theta_dot: 0 },
  { theta: -7, theta_dot: -6 },
  { theta: 0, theta_dot: 7, phi_dot: 2 },
  { theta: Math.PI, theta_dot: 1, phi_dot: 2 },
  { theta: 0, theta_dot: 0 },
]) {
  test(`theta runs through the poles with phi constant from ${JSON.stringify(initial)}`, () => {
    const found = columnsOf(from({ ...initial, phi: 8 }), ANGLES);
    const wanted = inPlane(initial.theta, initial.theta_dot);
    assertClose(found.theta, wanted.theta, 1e-10);
    assertClose(found.theta_dot, wanted.theta_dot, 1e-10);
    assertClose(found.phi, 8, 0);
    assertClose(found.phi_dot, 0, 0);
  });
}

for (const phi_dot of [1e-6, -1e-12, 1e-12, -1e-30]) {
  test(`phi gains half a turn at each near miss of a pole, with phi_dot ${phi_dot}`, () => {
    const found = columnsOf(from({ theta: 1.2, phi: 0.6, theta_dot: 5.5, phi_dot }), ANGLES);
    const { theta } = inPlane(1.2, 5.5);
    const folded = theta.map((angle) => Math.acos(Math.cos(angle)));
    const turned = theta.map((angle) => 0.6 + Math.sign(phi_dot) * Math.PI * Math.floor(angle / Math.PI));
    assertClose(found.theta, folded, 1e-7);
    assertClose(found.phi, turned, 1e-3);
    assert.ok([...found.theta_dot, ...found.phi_dot].every(Number.isFinite));
  });
}

test("a tiny swing keeps its digits", () => {
  const { t, theta } = columnsOf(from({ theta: 1e-9 }), ["t", "theta"]);
  assertClose(
    theta,
    t.map((time) => 1e-9 * Math.cos(Math.sqrt(g / l) * time)),
    1e-21,
  );
});

test("it can start from its angular momentum", () => {
  const { phi_dot } = columnsOf(from({ theta: 1, p_phi: 2 }), ["phi_dot"], { times: [0] });
  assertClose(phi_dot, 2 / (m * (l * Math.sin(1)) ** 2), 1e-10);
});

test("a length or mass that is not positive is refused by name", () => {
  for (const name of ["l", "m"]) {
    const scenario = { model: "spherical-pendulum", parameters: { [name]: 0 } };
    assert.throws(() => engine.run(scenario), new RegExp(`${name} must be positive`));
  }
});

test("other methods unwrap the angles too", () => {
  for (const phi_dot of [0, 1e-12, 1]) {
    const scenario = from({ theta: 1.2, phi: 0.6, theta_dot: 5.5, phi_dot });
    const wanted = columnsOf(scenario, ANGLES);
    for (const solver of [{ method: "dop853" }, { method: "rk4", step: 1e-3 }]) {
      const found = columnsOf({ ...scenario, solver }, ANGLES);
      for (const name of ["theta", "phi"]) assertClose(found[name], wanted[name], 1e-6, solver.method);
    }
  }
});
