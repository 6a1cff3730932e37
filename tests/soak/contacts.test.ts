import assert from "node:assert/strict";
import { near } from "../engine/support.ts";
import * as systems from "./contact-systems.ts";
import { follow } from "./follow.ts";
import { shown, soak, solverFor } from "./soak.ts";
import { PLAIN, randomUnits, rescaled } from "./units.ts";

const SAMPLES = 201;
const STEP = 1 / 64;
/** Euler's steps feed a rattle that the other methods let die. */
const MOST_STEPS = 200_000;
/** What each method makes of a cradle's swings. Euler's gains energy, and is held only to its gaps. */
const ERRORS = { taylor: 1e-8, dop853: 1e-8, radau: 1e-5, rk4: 1e-4, midpoint: 5e-2 };

function check({ scenario, truth, elastic, angles }, solver, units) {
  const { scenario: typed, plain } = rescaled({ ...scenario, solver }, units, angles);
  const times = Array.from({ length: SAMPLES }, (_, i) => (scenario.duration * i) / (SAMPLES - 1));
  const gaps = scenario.model.contacts.map((contact) => contact.gap);
  const formulas = [...new Set(["energy", ...gaps, ...Object.keys(truth?.(scenario.duration) ?? {})])];
  const run = follow(
    shown(typed),
    times.map((t) => t * units.time),
    formulas.map(plain),
    MOST_STEPS,
  );
  const valuesOf = (formula) => run.columns[plain(formula)];
  const about = (what) => `${solver.method}: ${what}`;
  assert.equal(run.stopped, null, about(run.stopped));
  assert.deepEqual(run.warnings, [], about(run.warnings[0]));
  assert.ok(run.steps < MOST_STEPS, about(`${run.steps} steps`));

  // A far origin costs digits.
  const blur = 1e-12 * Math.abs(units.origin);
  // Between its ends, a fixed step follows a curved contact only as well as it does the motion.
  const sag = angles && solver.step ? (solver.method === "rk4" ? 1e-6 : 1e-3) : 0;
  for (const gap of gaps)
    near(Math.min(0, ...valuesOf(gap)), 0, 1e-9 + blur + sag, about(`the least of ${gap}`));
  if (solver.method === "euler") return;

  const error = ERRORS[solver.method] + 1e3 * blur;
  const energies = valuesOf("energy");
  for (const [i, t] of times.entries()) {
    const gain = (energies[i] - energies[elastic ? 0 : Math.max(0, i - 1)]) / energies[0];
    near(elastic ? gain : Math.max(gain, 0), 0, error, about(`the energy gained by ${t}`));
    for (const [formula, value] of Object.entries(truth?.(t) ?? {}))
      near(valuesOf(formula)[i], value, error, about(`${formula} at ${t}`));
  }
}

for (const [name, make] of Object.entries(systems)) {
  soak(
    `${name} keeps its gaps and its known motion, under every method`,
    { quick: 18, long: 1800 },
    (random, seed) => check(make(random), solverFor(seed, STEP), PLAIN),
  );
  soak(`${name} does the same in any units and about any origin`, { quick: 12, long: 300 }, (random, seed) =>
    check(make(random), solverFor(seed, STEP), randomUnits(random)),
  );
}
