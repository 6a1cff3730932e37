import assert from "node:assert/strict";
import { engine, near } from "../engine/support.ts";
import { shown, soak } from "./soak.ts";

/** Each in a dimensionless position `u`, and with any other coordinate at a rate that keeps it off the axis. */
const SYSTEMS = [
  (u, c) => ({ lagrangian: `(1 + ${c} sin(${u})^2) ${u}'^2/(2 w^2) - ${u}^4/4 + ${c} ${u}^2 + ${c} ${u}/3` }),
  (u, c) => ({
    lagrangian: `(${u}'^2 + ${u}^2 phi'^2)/(2 w^2) + ${c} ${u}^2 phi'/w - ${u}^${1 + c}`,
    turns: true,
  }),
  (u, c) => ({
    lagrangian: `(${u}'^2 + phi'^2 + ${c} cos(${u}) ${u}' phi')/(2 w^2) - cosh(${u})`,
    turns: true,
  }),
];

function scenarioFor(random, seed) {
  const [size, w, unit] = [9, 6, 20].map((powers) => 10 ** random.between(-powers, powers));
  const c = Number(random.between(0.2, 0.9).toFixed(3));
  const [place, speed, spin] = [
    random.between(0.6, 1.6),
    random.between(-0.8, 0.8),
    random.between(0.5, 1.5),
  ];
  const scenario = { duration: 40 / w, events: [{ name: "turn", when: "reading'" }] };
  if (seed % 4 === 3) {
    const model = {
      coordinates: ["x", "y"],
      parameters: { w, size, unit },
      definitions: { reading: "sqrt(x^2 + y^2)" },
      lagrangian: `unit ((x'^2 + y'^2)/(2 (w size)^2) - (reading/size)^${1 + c})`,
    };
    const initial = { x: place * size, y: c * size, x_dot: speed * size * w, y_dot: (1 + spin) * size * w };
    return { ...scenario, model, initial };
  }
  const origin = size * random.pick([0, 3, -200]);
  const { lagrangian, turns } = SYSTEMS[seed % 4]("u", c);
  const model = {
    coordinates: turns ? ["q", "phi"] : ["q"],
    parameters: { w, size, unit, origin },
    definitions: { u: "(q - origin)/size", reading: "q" },
    lagrangian: `unit (${lagrangian})`,
  };
  const initial = { q: origin + place * size, q_dot: speed * size * w, ...(turns && { phi_dot: spin * w }) };
  return { ...scenario, model, initial };
}

soak(
  "a motion turns at the potential's turning points, in any units",
  { quick: 24, long: 1200 },
  (random, seed) => {
    const scenario = shown(scenarioFor(random, seed));
    const { curve, portrait } = engine.potential(scenario, { portrait: true });
    const times = engine.run(scenario, { samples: 2 }).events.map(({ t }) => t);
    const turns = engine.run(scenario, { times, columns: ["reading"] }).columns.reading;
    const [low, high] = [Math.min(...turns), Math.max(...turns)];
    const width = curve.x.range[1] - curve.x.range[0];
    assert.ok(turns.length >= 2 && width < 200 * (high - low), "the motion can be seen");
    const between = (places) => places.filter((x) => x > low - 1e-6 * width && x < high + 1e-6 * width);
    const found = between(curve.turningPoints);
    assert.equal(found.length, 2, "the number of turning points");
    near(found[0], low, 1e-8 * width);
    near(found[1], high, 1e-8 * width);
    // These come from the equations of motion, and the curve's from the energy.
    const [extrema, rests] = [curve, portrait].map(({ equilibria }) => between(equilibria.map(({ x }) => x)));
    assert.ok(extrema.length % 2 === 1 && rests.length === extrema.length, "the number of equilibria");
    for (const [i, x] of extrema.entries()) near(rests[i], x, 1e-6 * width);
  },
);
