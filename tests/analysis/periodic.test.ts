import assert from "node:assert/strict";
import { test } from "node:test";
import {
  allNear,
  ball,
  cartesianPendulum,
  driven,
  ellipticK,
  engine,
  G,
  near,
  pendulum,
  preset,
  refusal,
  typed,
} from "./support.ts";

const { abs, atan2, cos, exp, hypot, PI, sin, sqrt } = Math;
const sizes = ({ multipliers }) => multipliers.map(([re, im]) => hypot(re, im));
const oscillator = (equation, initial, parameters = {}) => ({
  model: { coordinates: ["x"], parameters, equations: [equation] },
  initial,
});

/** By a plain run of the orbit's own scenario. */
function assertCloses({ scenario, period }, columns, tolerance) {
  const run = engine.run(
    { ...scenario, duration: 2 * period },
    { times: [0.3 * period, 1.3 * period], columns },
  );
  for (const name of columns) near(run.columns[name][1], run.columns[name][0], tolerance, name);
}

test("van der Pol's cycle is found from inside and outside, with Liouville's multiplier", () => {
  for (const x of [0.05, 1.5, 6]) {
    const orbit = engine.periodic(oscillator("x'' = (1 - x^2) x' - x", { x }), { section: "x" });
    near(orbit.period, 6.6632868593231, 1e-11);
    assert.equal(orbit.stability, "asymptotically stable");
    const { scenario, period } = orbit;
    const run = engine.run(
      { ...scenario, duration: period },
      { times: [period], columns: ["integral(1 - x^2)"] },
    );
    allNear(sizes(orbit), [1, exp(Object.values(run.columns)[0][0])], 1e-10);
    near(scenario.initial.x, 0, 1e-12);
  }
});

test("a stiff model keeps its method", () => {
  const stiff = {
    model: { states: ["u"], equations: ["u' = 1e7 (cos(t) - u)"] },
    solver: { method: "radau" },
  };
  near(engine.periodic(stiff, { period: "2 pi" }).phases.u, 1e-7, 1e-10);
});

test("each of Duffing's three responses is found from near it, and the middle one is unstable", () => {
  const [w, c, b, F] = [1.4, 0.1, 0.25, 0.5];
  // One harmonic: A^2 ((1 - w^2 + 3 b A^2/4)^2 + (c w)^2) = F^2
  const found = [0.55, 2.0, 2.42].map((A) => {
    const lag = atan2(c * w, 1 - w * w + 0.75 * b * A * A);
    const initial = { x: A * cos(lag), x_dot: A * w * sin(lag) };
    const orbit = engine.periodic(
      oscillator("x'' + c x' + x + b x^3 = F cos(w t)", initial, { w, c, b, F }),
      { period: "2 pi/w" },
    );
    near(orbit.amplitudes.x, A, 0.06);
    near(sizes(orbit)[0] * sizes(orbit)[1], exp(-c * orbit.period), 1e-10);
    assertCloses(orbit, ["x", "x_dot"], 1e-11);
    return orbit.stability;
  });
  assert.deepEqual(found, ["asymptotically stable", "unstable", "asymptotically stable"]);
});

test("Mathieu's equation rests at an equilibrium, whose multipliers are -1 on the edge of a tongue", () => {
  const mathieu = (a) =>
    engine.periodic(oscillator("x'' + (a - 2 cos(2 t)) x = 0", { x: 0.1 }, { a }), { period: "pi" });
  const inside = mathieu(1);
  assert.deepEqual(
    [inside.isEquilibrium, inside.stability, mathieu(3).stability],
    [true, "unstable", "neutral"],
  );
  assert.match(inside.warnings[0], /equilibrium/);
  // The characteristic value a_1 at q = 1.
  const [first, second] = mathieu(1.859108072514363).multipliers;
  near(first[0] + second[0], -2, 1e-10);
  refusal(
    () => engine.periodic(oscillator("x'' + (3 - 2 cos(2 t)) x = 0", {}), { period: 3 }),
    /does not repeat/,
  );
});

test("Lorenz's shortest orbit crosses its section twice", () => {
  const lorenz = {
    model: {
      states: ["x", "y", "z"],
      equations: ["x' = 10 (y - x)", "y' = x (28 - z) - y", "z' = x y - 8 z/3"],
    },
    initial: { x: -13.76, y: -19.58, z: 27 },
  };
  for (const direction of ["up", "down", "both"]) {
    const orbit = engine.periodic(lorenz, { section: "z = 27", direction });
    near(orbit.period, 1.558652210716, 1e-11);
    allNear(sizes(orbit), [4.712947, 1, 0], 1e-5);
  }
});

test("Arenstorf's orbit keeps the start's energy", () => {
  const lagrangian =
    "((x' - y)^2 + (y' + x)^2)/2 + (1 - m)/sqrt((x + m)^2 + y^2) + m/sqrt((x - 1 + m)^2 + y^2)";
  const from = (y_dot) =>
    typed(["x", "y"], lagrangian, { x: 0.994, y_dot }, { parameters: { m: 0.012277471 } });
  const orbit = engine.periodic(from(-2.00158510637908), { section: "y" });
  near(orbit.period, 17.0652165601579, 1e-9);
  near(sizes(orbit)[0] * sizes(orbit)[3], 1, 1e-5);
  assert.equal(orbit.stability, "unstable");
  near(engine.periodic(from(-2.0016), { section: "y", direction: "down" }).period, 17.0652, 0.01);
});

test("a pendulum swings at the start's energy or with a given period, goes round, and keeps to a constraint", () => {
  const exact = (4 * ellipticK(sin(1))) / sqrt(G);
  const swing = engine.periodic(pendulum(2), { section: "theta" });
  near(swing.period, exact, 1e-11);
  allNear(sizes(swing), [1, 1], 1e-9);
  const byPeriod = engine.periodic(pendulum(1.8), { period: exact });
  near(
    engine.run(byPeriod.scenario, { times: [0], columns: ["energy"] }).columns.energy[0],
    -G * cos(2),
    1e-9,
  );
  const rod = engine.periodic(cartesianPendulum({ x: sin(2), y: -cos(2) }), { section: "x_dot = 1" });
  assert.equal(rod.multipliers.length, 2);
  near(engine.periodic(cartesianPendulum({ x: sin(2), y: -cos(2) }), { section: "x" }).period, exact, 1e-10);
  const round = engine.periodic(
    { ...pendulum(0), initial: { theta: 1, theta_dot: 8 } },
    { section: "theta" },
  );
  const fastest = sqrt(64 + 2 * G * (1 - cos(1)));
  near(round.period, (4 * ellipticK((2 * sqrt(G)) / fastest)) / fastest, 1e-11);
  near(round.advances.theta, 2 * PI, 1e-10);
  assert.ok(round.amplitudes.theta < 0.3);
});

test("coordinates that do not matter advance", () => {
  const kepler = typed(["r", "phi"], "(r'^2 + r^2 phi'^2)/2 + 1/r", { r: 1, phi_dot: 1.2 });
  const orbit = engine.periodic(kepler, { section: "r_dot" });
  near(orbit.period, 2 * PI * (2 - 1.44) ** -1.5, 1e-10);
  near(orbit.advances.phi, 2 * PI, 1e-10);
  const hop = engine.periodic(ball(1), { section: "floor.impact" });
  near(hop.period, 2 * sqrt(2 / G), 1e-11);
  near(hop.advances.x, hop.period, 1e-11);
  for (const name of ["gallery/rolling-disk", "gallery/heavy-top", "spherical-pendulum/precessing-ellipse"]) {
    const found = engine.periodic(preset(name), { section: "theta_dot" });
    near(found.period, engine.swings(preset(name), { count: 1 }).time, 1e-9, name);
    assert.equal(found.stability, "neutral", name);
  }
});

test("a ball bounces once in each period of a shaken table, stably or not", () => {
  const [e, w, a] = [0.5, 20, 0.028];
  const T = (2 * PI) / w;
  const table = (((1 - e) / (1 + e)) * G * T) / 2;
  for (const [side, stability] of [
    [1, "asymptotically stable"],
    [-1, "unstable"],
  ]) {
    const phase = side * Math.acos(table / (a * w));
    const flown = ((2 * PI - phase) / w) % T;
    const y = a * sin(phase) + (G * flown * (T - flown)) / 2;
    const initial = { y: y + 0.002, y_dot: G * (T / 2 - flown) };
    const scenario = typed(["y"], `y'^2/2 - ${G} y`, initial, {
      contacts: [{ name: "table", gap: `y - ${a} sin(${w} t)`, restitution: e }],
    });
    for (const options of [{ period: T }, { section: "table.impact" }]) {
      const orbit = engine.periodic(scenario, options);
      near(orbit.scenario.initial.y, y, 1e-11);
      assert.equal(orbit.stability, stability);
      const [first, second] = orbit.multipliers;
      near(first[0] + second[0], 1 + e * e - ((1 + e) ** 2 * a * w * w * sin(phase)) / G, 1e-8);
      near(sizes(orbit)[0] * sizes(orbit)[1], e * e, 1e-8);
    }
  }
});

test("gaits go through events that set the state", () => {
  const wheel = engine.periodic(preset("gallery/rimless-wheel"), { section: "step" });
  const [alpha, gamma] = [PI / 8, 0.1];
  near(wheel.scenario.initial.theta_dot, sqrt(4 * G * sin(alpha) * sin(gamma)) / Math.tan(2 * alpha), 1e-11);
  allNear(sizes(wheel), [1, cos(2 * alpha) ** 2], 1e-9);
  assert.deepEqual(wheel.scenario.parameters, preset("gallery/rimless-wheel").parameters);
  // Garcia and others' simplest walker, which has a second, unstable gait.
  const walker = preset("gallery/passive-walker", { parameters: { beta: 1e-6, g: 1 } });
  const long = engine.periodic(walker, { section: "strike" });
  near(long.scenario.initial.theta, 0.200311, 2e-6);
  assert.equal(long.stability, "asymptotically stable");
  const initial = { ...walker.initial, theta: 0.194, theta_dot: -0.204 };
  const short = engine.periodic({ ...walker, initial }, { section: "strike" });
  assert.equal(short.stability, "unstable");
  assertCloses(short, ["theta", "phi_dot"], 1e-9);
});

test("orbits go through switches, sticking, a parameter that is set, and kicks at the period's end", () => {
  const square = engine.periodic(oscillator("x'' + x' + 2 x = sign(sin(t))", {}), {
    period: "2 pi",
    columns: ["x"],
  });
  near(square.amplitudes.x, 4 / PI / sqrt(2), 1e-11);
  near(square.phases.x, 0.75 * PI, 1e-11);
  const belt = preset("gallery/stick-slip-belt");
  const stuck = engine.periodic(belt, { section: `${belt.model.friction[0].name}.stick` });
  assertCloses(stuck, ["x", "x_dot"], 1e-10);
  const relay = {
    model: { states: ["u"], parameters: { s: 1 }, equations: ["u' = 2 s - u"] },
    events: [
      { name: "off", when: "u = 1", direction: "up", set: { s: -1 } },
      { name: "on", when: "u = -1", direction: "down", set: { s: 1 } },
    ],
  };
  const switched = engine.periodic(relay, { section: "off" });
  near(switched.period, 2 * Math.log(3), 1e-11);
  assert.equal(switched.scenario.parameters.s, -1);
  const kicked = {
    model: { states: ["u"], equations: ["u' = -u"] },
    events: [{ when: "sin(pi t)", set: { u: "u + 1" } }],
  };
  const saw = engine.periodic(kicked, { period: 1 });
  near(saw.amplitudes.u, 2 / hypot(1, 2 * PI), 1e-11);
  allNear(sizes(saw), [exp(-1)], 1e-10);
});

test("where there is no orbit, the error says why", () => {
  const none = (scenario, options, reason) => refusal(() => engine.periodic(scenario, options), reason);
  none(oscillator("x'' + 0.1 x' + x = 0", { x: 1 }), { section: "x" }, /equilibrium/);
  none(oscillator("x'' + x'^3 + x = 0", { x: 1 }), { section: "x" }, /equilibrium/);
  none(pendulum(0), { section: "theta" }, /equilibrium/);
  none(pendulum(1), { section: "theta = 2" }, /never crossed/);
  none(ball(0.8), { section: "floor.impact" }, /no periodic orbit/);
  none(oscillator("x'' + x = cos(t)", {}), { period: "2 pi" }, /no periodic orbit/);
  none(driven, { period: 3.1417 }, /^period: .*does not repeat after 3.1417/);
  none(oscillator("x'' + x' + x = cos(t) + cos(sqrt(2) t)", {}), { section: "x" }, /shows no period/);
  none(driven, {}, /^section: give either/);
  none(driven, { period: -1 }, /^period: .*positive/);
  none(driven, { period: 1, returns: 2 }, /^returns: /);
});

test("a sweep gives amplitude and phase against frequency, cell by cell", () => {
  const sweep = (read, cells) =>
    engine.sweep(driven, {
      x: { name: "w", from: 0.5, to: 2, count: 4 },
      measure: { kind: "periodic", period: "2 pi/w", read },
      cells,
    });
  const { x, values } = sweep("amplitude");
  allNear(
    values,
    [...x].map((w) => 1 / hypot(1 - w * w, 0.4 * w)),
    1e-11,
  );
  allNear(
    sweep("phase").values,
    [...x].map((w) => atan2(0.4 * w, 1 - w * w)),
    1e-11,
  );
  allNear(
    sweep("multiplier").values,
    [...x].map((w) => exp((-0.4 * PI) / w)),
    1e-10,
  );
  assert.deepEqual([...sweep("amplitude", [3, 1]).values], [values[3], values[1]]);
});

test("periodic, modes and swings are sliced, with rising progress and the same result", () => {
  const scenario = preset("gallery/coupled-oscillators");
  for (const [kind, subject, options] of [
    ["periodic", driven, { period: "pi" }],
    ["modes", scenario, { others: true }],
    ["swings", pendulum(1), { count: 20 }],
  ]) {
    const job = engine.job(kind, subject, options);
    refusal(() => job.result(), /until it is complete/);
    const shares = [];
    while (!job.advance(0)) shares.push(job.progress);
    assert.ok(
      shares.length > 1 && shares.every((share, i) => share >= (shares[i - 1] ?? 0) && abs(share) <= 1),
      kind,
    );
    assert.deepEqual(job.result(), engine[kind](subject, options));
    job.dispose();
  }
});
