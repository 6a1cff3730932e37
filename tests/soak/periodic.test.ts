// Periodic orbits and steady motions against closed forms, in any units and under any method.

import assert from "node:assert/strict";
import { allNear, ellipticK, engine, near, typed } from "../analysis/support.ts";
import { shown, soak, solverFor } from "./soak.ts";
import { randomUnits, rescaled } from "./units.ts";

const { atan2, cos, exp, hypot, PI, sin, sqrt } = Math;

/** A far origin costs its digits. */
function inAnyUnits(scenario, random, seed, angles = []) {
  const units = randomUnits(random);
  units.origin /= 1000;
  return { units, ...rescaled({ ...scenario, duration: 1, solver: solverFor(seed, 0.1) }, units, angles) };
}

soak(
  "a driven linear system has its normal modes' responses and decays",
  { quick: 6, long: 600 },
  (random, seed) => {
    const turn = random.between(0, PI);
    const w = random.between(0.3, 3);
    const modes = [`(${cos(turn)}*x + ${sin(turn)}*y)`, `(${cos(turn)}*y - ${sin(turn)}*x)`].map(
      (formula) => ({
        formula,
        rate: formula.replace(/[xy]/g, "$&_dot"),
        k: random.between(0.3, 6),
        c: 10 ** random.between(-3, 0),
        force: random.between(0.2, 2),
        lead: random.between(-3, 3),
      }),
    );
    const lagrangian = modes
      .map(
        ({ formula, rate, k, force, lead }) =>
          `${rate}^2/2 - ${k}*${formula}^2/2 + ${force}*${formula}*cos(${w}*t + ${lead})`,
      )
      .join(" + ");
    const dissipation = modes.map(({ rate, c }) => `${c}*${rate}^2/2`).join(" + ");
    const initial = { x: random.between(-2, 2), y: random.between(-2, 2), y_dot: random.between(-2, 2) };
    const { scenario, plain, units } = inAnyUnits(
      typed(["x", "y"], lagrangian, initial, { dissipation }),
      random,
      seed,
    );
    const columns = modes.map(({ formula }) => plain(formula));
    const period = (2 * PI) / w;
    const orbit = engine.periodic(shown(scenario), { period: period * units.time, columns });
    for (const [i, { k, c, force, lead }] of modes.entries()) {
      near((orbit.amplitudes[columns[i]] * hypot(k - w * w, c * w)) / force, 1, 1e-8, "amplitude");
      near(2 * sin((orbit.phases[columns[i]] + lead - atan2(c * w, k - w * w)) / 2), 0, 1e-8, "phase");
    }
    const decays = modes.flatMap(({ c }) => [c, c]).map((c) => exp((-c * period) / 2));
    allNear(
      orbit.multipliers.map(([re, im]) => hypot(re, im)),
      decays.sort((a, b) => b - a),
      1e-6,
    );
    assert.deepEqual([orbit.stability, orbit.warnings], ["asymptotically stable", []]);
  },
);

soak("a pendulum on a constraint has its elliptic period", { quick: 6, long: 300 }, (random, seed) => {
  const swing = random.between(0.05, 3);
  const start = { x: sin(swing), y: -cos(swing) };
  const rod = typed(["x", "y"], "(x_dot^2 + y_dot^2)/2 - y", start, { constraints: ["x^2 + y^2 - 1"] });
  const { scenario, plain, units } = inAnyUnits(rod, random, seed);
  const orbit = engine.periodic(shown(scenario), { section: plain("x") });
  near(orbit.period / units.time, 4 * ellipticK(sin(swing / 2)), 1e-7, "period");
  assert.equal(orbit.stability, "neutral");
});

soak("a ball on a shaken table has Holmes's multipliers", { quick: 6, long: 300 }, (random, seed) => {
  const e = random.between(0.3, 0.8);
  const phase = random.pick([1, -1]) * random.between(0.2, 0.7);
  const a = (PI * (1 - e)) / (1 + e) / cos(phase);
  const flown = (2 * PI - phase) % (2 * PI);
  const y = a * sin(phase) + (flown * (2 * PI - flown)) / 2;
  const contacts = [{ name: "table", gap: `y - ${a}*sin(t)`, restitution: e }];
  const start = { y: y + random.between(0, 0.03), y_dot: PI - flown + random.between(-0.02, 0.02) };
  const { scenario, units } = inAnyUnits(typed(["y"], "y_dot^2/2 - y", start, { contacts }), random, seed);
  const [first, second] = engine.periodic(shown(scenario), { period: 2 * PI * units.time }).multipliers;
  near(first[0] + second[0], 1 + e * e - (1 + e) ** 2 * a * sin(phase), 1e-6, "trace");
  near(hypot(...first) * hypot(...second), e * e, 1e-6, "determinant");
});

soak("a circular orbit in a power law has its epicycles", { quick: 6, long: 300 }, (random, seed) => {
  const power = random.pick([random.between(-3, -2.1), random.between(-1.9, -0.2), random.between(0.2, 4)]);
  const circle = typed(["r", "phi"], `(r_dot^2 + r^2*phi_dot^2)/2 - r^(${power})/(${power})`, {
    r: 1,
    phi_dot: 1,
  });
  const { scenario, units } = inAnyUnits(circle, random, seed, ["phi"]);
  const { eigenvalues, warnings } = engine.modes(shown(scenario), { steady: true });
  const rate = sqrt(Math.abs(power + 2));
  const wanted = power > -2 ? [0, rate, 0, 0, 0, -rate] : [rate, 0, 0, 0, -rate, 0];
  allNear(
    eigenvalues.flat().map((part) => part * units.time),
    wanted,
    1e-7,
  );
  assert.deepEqual(warnings, []);
});
