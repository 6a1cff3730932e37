import assert from "node:assert/strict";
import { near } from "../engine/support.ts";
import { range } from "../trust/random.ts";
import { follow } from "./follow.ts";
import * as systems from "./friction-systems.ts";
import { admitsParadox } from "./paradox.ts";
import { shown, soak, solverFor } from "./soak.ts";
import { stepThrough } from "./time-stepping.ts";
import { PLAIN, randomUnits, rescaled } from "./units.ts";

const KINDS = { ...systems };
const ROWS = 60;
const STEP = 1 / 128;
const MOST_STEPS = 20_000;
/** What each method makes of a motion of size 1. Euler's gains energy, and is held only to gaps and bounds. */
const ERRORS = { taylor: 1e-8, dop853: 1e-7, radau: 1e-5, rk4: 1e-4, midpoint: 1e-2, euler: 1e-1 };
/** Between its ends, a fixed step follows a curved contact only as well as it does the motion. */
const SAGS = { radau: 1e-8, rk4: 1e-6, midpoint: 1e-3, euler: 1e-3 };
const PARADOX = /Painlev/;
const NOT_UNIQUE = /unique|redundan|determin/;

const timesOf = ({ duration }) => range(ROWS + 1, (i) => (duration * i) / ROWS);
const partsOf = ({ name, slip }, what) =>
  slip.includes(",") ? slip.split(",").map((_, k) => `${name}_${what}_${"xyz"[k]}`) : [`${name}_${what}`];

/** The run in the system's own units, whatever the units that it was made in. */
function observe({ scenario, angles, travel }, solver, units) {
  const { scenario: typed, plain } = rescaled({ ...scenario, solver }, units, angles);
  const { coordinates, contacts = [], friction } = scenario.model;
  const formulas = [
    ...[
      "energy",
      "friction_work",
      ...contacts.map((contact) => contact.gap),
      ...Object.values(travel).flat(),
    ],
    ...friction.flatMap((one) => [one.normal, ...partsOf(one, "friction"), ...partsOf(one, "slip")]),
  ];
  const read = (times, wanted) =>
    follow(
      typed,
      times.map((t) => t * units.time),
      [...new Set(wanted.map(plain))],
      MOST_STEPS,
    );
  shown(typed);
  const run = read(timesOf(scenario), formulas);
  const valuesOf = (formula) => run.columns[plain(formula)];
  return {
    ...run,
    valuesOf,
    times: timesOf(scenario).slice(0, valuesOf("energy").length),
    reached: run.reached / units.time,
    events: run.events.map((event) => ({ ...event, t: event.t / units.time })),
    positionsAt(times) {
      // Rounding must not carry the last of them past the end.
      const { columns } = read(
        times.map((t) => t * (1 - 1e-15)),
        coordinates,
      );
      return times.map((_, i) => coordinates.map((name) => columns[plain(name)][i]));
    },
  };
}

function checkEnding({ mechanism, redundant }, run) {
  assert.ok(run.steps < MOST_STEPS, `${run.steps} steps reach only ${run.reached}`);
  const paradoxAt = (times) => mechanism && run.positionsAt(times).some((q) => admitsParadox(mechanism, q));
  if (run.stopped !== null) {
    assert.match(run.stopped, PARADOX, run.stopped);
    assert.ok(paradoxAt([run.reached]), `there is no paradox, but: ${run.stopped}`);
  }
  for (const warning of run.warnings) {
    if (PARADOX.test(warning))
      assert.ok(paradoxAt([0, ...run.events.map(({ t }) => t)]), `there is no paradox, but: ${warning}`);
    else assert.ok(redundant && NOT_UNIQUE.test(warning), warning);
  }
  assert.equal(new Set(run.warnings).size, run.warnings.length, "a warning is repeated");
}

/** Within the static bound always, and at the kinetic one against the slip while sliding. */
function checkCoulomb(friction, run, error) {
  const { name, normal, kinetic, static: holding = kinetic } = friction;
  const loads = run.valuesOf(normal);
  const margin = error * Math.max(1, ...loads);
  for (const [i, t] of run.times.entries()) {
    const [force, slip] = ["friction", "slip"].map((what) =>
      partsOf(friction, what).map((part) => run.valuesOf(part)[i]),
    );
    assert.ok(loads[i] >= -margin, `the load of ${name} is ${loads[i]} at ${t}`);
    near(Math.hypot(...force), 0, holding * loads[i] + margin, `the friction of ${name} at ${t}`);
    const speed = Math.hypot(...slip);
    if (speed < 100 * error) continue;
    for (const [k, part] of force.entries())
      near(part, (-kinetic * loads[i] * slip[k]) / speed, margin, `the sliding friction of ${name} at ${t}`);
  }
}

/** From a stick to the next event of any kind, nothing moves at the contact. */
function checkCreep(friction, travel, run, error) {
  const { name, normal } = friction;
  for (const stick of run.events.filter((event) => event.kind === "stick" && event.name === name)) {
    const last = run.events.findLast((event) => event.name === name && event.t === stick.t);
    const until = run.events.find((event) => event.t > stick.t)?.t ?? Infinity;
    const rows = [...run.times.keys()].filter(
      (i) => last === stick && run.times[i] > stick.t && run.times[i] < until && run.valuesOf(normal)[i] > 0,
    );
    for (const i of rows) {
      for (const part of partsOf(friction, "slip"))
        near(run.valuesOf(part)[i], 0, 10 * error, `${part}, stuck, at ${run.times[i]}`);
      for (const place of travel.map(run.valuesOf))
        near(place[i] - place[rows[0]], 0, error, `the creep of ${name} by ${run.times[i]}`);
    }
  }
}

/** A heavy load can end a slide within a fixed step or two, which has the `coarseness` of that share of its work. */
function checkEnergy(run, error, coarseness) {
  const [energy, work] = ["energy", "friction_work"].map(run.valuesOf);
  const margin = error * Math.max(1, ...energy.map(Math.abs), ...work.map(Math.abs));
  for (let i = 1; i < run.times.length; i++) {
    const [from, t] = [run.times[i - 1], run.times[i]];
    const [gain, done] = [energy[i] - energy[i - 1], work[i] - work[i - 1]];
    assert.ok(gain <= margin, `the energy grows by ${gain} before ${t}`);
    assert.ok(done <= margin, `friction does the work ${done} before ${t}`);
    // An impact loses energy along its normal too.
    const struck = run.events.some(
      (event) => /impact|rest/.test(event.kind) && event.t >= from && event.t <= t,
    );
    if (!struck && !run.warnings.some((warning) => PARADOX.test(warning)))
      near(done, gain, margin + coarseness * Math.abs(done), `the work of friction between ${from} and ${t}`);
  }
}

function check(system, solver, units) {
  const run = observe(system, solver, units);
  const { contacts = [], friction } = system.scenario.model;
  // A far origin costs digits.
  const blur = 1e-12 * Math.abs(units.origin);
  const error = ERRORS[solver.method] + 1e3 * blur;
  checkEnding(system, run);
  for (const [i, { gap }] of contacts.entries())
    near(
      Math.min(0, ...run.valuesOf(gap)),
      0,
      1e-9 + blur + (SAGS[solver.method] ?? 0),
      `the least gap of c${i}`,
    );
  for (const one of friction) {
    checkCoulomb(one, run, error);
    checkCreep(one, system.travel[one.name], run, error);
  }
  if (!system.driven && solver.method !== "euler") checkEnergy(run, error, solver.step ? 0.01 : 0);
}

/** Names the kind of system and the method in a failure. */
function checkAs(kind, random, seed, unitsOf) {
  const solver = solverFor(seed, STEP);
  try {
    check(KINDS[kind](random, false), solver, unitsOf(random));
  } catch (error) {
    error.message = `${kind}, ${solver.method}: ${error.message}`;
    error.stack = `${error.message}\n${error.stack}`;
    throw error;
  }
}

for (const kind of Object.keys(KINDS)) {
  soak(`${kind} obeys Coulomb's law, under every method`, { quick: 6, long: 240 }, (random, seed) =>
    checkAs(kind, random, seed, () => PLAIN),
  );
  soak(`${kind} does so in any units and about any origin`, { quick: 3, long: 66 }, (random, seed) =>
    checkAs(kind, random, seed, randomUnits),
  );
}

const STEPPED = Object.keys(KINDS).filter((kind) => !kind.startsWith("bead"));

soak("a time-stepping solver converges on the same motion", { quick: 14, long: 140 }, (random, seed) => {
  const kind = STEPPED[seed % STEPPED.length];
  const { scenario, mechanism } = KINDS[kind](random, true);
  const { coordinates } = scenario.model;
  const run = follow(shown(scenario), timesOf(scenario), coordinates, MOST_STEPS);
  assert.equal(run.stopped, null, `${kind}: ${run.stopped}`);
  const [q, v] = ["", "_dot"].map((rate) => coordinates.map((name) => scenario.initial[name + rate] ?? 0));
  const errorWith = (steps) => {
    const rows = stepThrough(mechanism, { q, v }, scenario.duration, { rows: ROWS, steps });
    return Math.max(
      ...rows.flatMap((row, i) => coordinates.map((name, k) => Math.abs(row[k] - run.columns[name][i + 1]))),
    );
  };
  // Where in its step an impact falls is chance, so one coarse run may be lucky.
  const [coarse, fine] = [Math.max(errorWith(7), errorWith(10)), errorWith(200)];
  assert.ok(fine < 0.02 && fine <= coarse / 3 + 1e-7, `${kind}: the error goes from ${coarse} to ${fine}`);
});
