import assert from "node:assert/strict";
import { engine, near } from "../engine/support.ts";
import { shown, soak, solverFor } from "./soak.ts";
import { PLAIN, randomUnits, rescaled } from "./units.ts";

const ERRORS = { taylor: 1e-8, dop853: 1e-7, radau: 1e-5, rk4: 1e-6, midpoint: 1e-3, euler: 0.1 };
const STATE = ["x", "y", "x_dot", "y_dot"];

/** Runs a scenario in other units, and reads `columns` in its own. */
function runIn(units, original, columns, options = { times: [original.duration * units.time] }) {
  const { scenario, plain } = rescaled(original, units);
  const run = engine.run(shown(scenario), { ...options, columns: columns.map(plain) });
  return { ...run, rows: Object.values(run.columns) };
}

const unitsFor = (random) => (random.below(3) ? randomUnits(random) : PLAIN);

soak("bounces written with set are those of a contact", { quick: 60, long: 1200 }, (random, seed) => {
  const [e, slope, spring] = [random.between(0.7, 1), random.between(-0.5, 0.5), random.between(0, 2)];
  const model = { coordinates: ["x", "y"], lagrangian: `(x_dot^2 + y_dot^2)/2 - y - ${spring}*x^2/2` };
  const gap = `y - (${slope})*x`;
  const push = `${(1 + e) / (1 + slope ** 2)}*(y_dot - (${slope})*x_dot)`;
  const set = { x_dot: `x_dot + (${slope})*${push}`, y_dot: `y_dot - ${push}` };
  const solver = solverFor(seed, 0.004);
  const common = {
    initial: { x: 0, y: random.between(0.5, 1), x_dot: random.between(-0.5, 0.5) },
    duration: 3.5,
    solver,
  };
  const events = [{ name: "floor", when: gap, direction: random.pick(["down", "both"]), set }];
  const contacts = [{ name: "floor", gap, restitution: e }];
  const [found, wanted] = [
    runIn(unitsFor(random), { ...common, model, events }, ["t", ...STATE], { at: "floor" }),
    runIn(PLAIN, { ...common, model: { ...model, contacts } }, ["t", ...STATE], { at: "floor.impact" }),
  ];
  assert.deepEqual([found.stopped, found.warnings], [null, []]);
  assert.ok(wanted.rows[0].length > 0);
  assert.equal(found.rows[0].length, wanted.rows[0].length);
  for (const [i, column] of wanted.rows.entries())
    for (const [k, value] of column.entries()) near(found.rows[i][k], value, ERRORS[solver.method]);
});

soak("bounces written with set stop where they accumulate", { quick: 200, long: 3000 }, (random, seed) => {
  const e = random.between(0.05, 0.9);
  const solver = solverFor(seed % 5, 0.02);
  const units = unitsFor(random);
  const model = { coordinates: ["y"], lagrangian: "y_dot^2/2 - y" };
  const events = [
    { name: "hop", when: "y", direction: random.pick(["down", "both"]), set: { y_dot: `-${e}*y_dot` } },
  ];
  const run = runIn(units, { model, initial: { y: 0.5 }, duration: 30, events, solver }, ["y"]);
  assert.match(run.stopped ?? "it went on", /"hop" comes ever faster/);
  near(run.end / units.time, (1 + e) / (1 - e), 0.01);
});

soak(
  "a constraint that ends or begins is two runs joined by hand",
  { quick: 60, long: 1200 },
  (random, seed) => {
    const free = { coordinates: ["x", "y"], lagrangian: "(x_dot^2 + y_dot^2)/2 - y" };
    const circle = "x^2 + y^2 - 1";
    const held = { ...free, constraints: [circle] };
    const begins = random.below(2) === 0;
    const angle = random.between(0.6, 1.4);
    const radius = begins ? random.between(0.2, 0.8) : 1;
    const initial = { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
    const margin = begins ? circle : random.pick([`${random.between(0.2, 1.5)} - t`, "0.1 - x_dot^2 - 2*t"]);
    const first = runIn(
      PLAIN,
      {
        model: begins ? free : held,
        initial,
        duration: 3,
        events: [{ name: "change", when: margin, stop: true }],
      },
      ["t", ...STATE],
      { at: "change" },
    );
    const [t, x, y, u, v] = first.rows.map(([value]) => value);
    const outwards = begins ? x * u + y * v : 0;
    const joint = { x, y, x_dot: u - outwards * x, y_dot: v - outwards * y };
    const wanted = runIn(PLAIN, { model: begins ? held : free, initial: joint, duration: 2 - t }, STATE);

    const solver = solverFor(Math.floor(seed / 2), 0.002);
    const model = { ...free, constraints: [{ equation: circle, while: `${margin} >= 0` }] };
    const found = runIn(unitsFor(random), { model, initial, duration: 2, solver }, STATE);
    assert.deepEqual([found.stopped, found.warnings], [null, []]);
    for (const [i, name] of STATE.entries())
      near(found.rows[i][0], wanted.rows[i][0], ERRORS[solver.method], name);
  },
);
