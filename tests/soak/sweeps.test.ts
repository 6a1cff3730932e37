// Two cells of a sweep share the SIMD lanes, and a run glides over steps that nobody looks at. Neither may change a bit.
import assert from "node:assert/strict";
import { engine } from "../engine/support.ts";
import { randomSystem, range } from "../trust/random.ts";
import { lossyStack } from "./contact-systems.ts";
import { DEAD_ENDS, SMOOTH_SYSTEMS } from "./smooth-systems.ts";
import { shown, soak, solverFor } from "./soak.ts";
import { randomUnits, rescaled } from "./units.ts";

function inOtherUnits(random) {
  const { model, initial, duration, angles, keepsOrigin } = random.pick(SMOOTH_SYSTEMS)(random);
  const units = { ...randomUnits(random), ...(keepsOrigin && { origin: 0 }) };
  return rescaled({ model, initial, duration, solver: {} }, units, angles).scenario;
}

function deadEnd(random) {
  const [model, initial] = random.pick(DEAD_ENDS);
  return { model, initial, duration: 1.2 };
}

/** An odd number of states, and a parameter that an event sets. */
const lorenz = (random) => ({
  model: {
    states: ["x", "y", "z"],
    parameters: { r: random.between(10, 40) },
    equations: ["x' = 10*(y - x)", "y' = x*(r - z) - y", "z' = x*y - 8*z/3"],
  },
  events: [{ when: "t = 2", set: { r: "r/2" } }],
  initial: { x: random.between(1, 9), y: 1, z: 1 },
  duration: 5,
});

const KINDS = {
  "a tangled Lagrangian": (random) => ({ ...randomSystem(random, 1 + random.below(3)), duration: 12 }),
  "a smooth problem in other units": inOtherUnits,
  "a motion that ends": deadEnd,
  "a stack that bounces": (random) => ({ ...lossyStack(random).scenario, duration: 1 }),
  "Lorenz's equations": lorenz,
};

function randomCase(make, random, seed) {
  const own = make(random);
  const tolerance = random.pick([1e-15, 1e-9, 1e-5]);
  const solver = seed % 4 > 0 ? { tolerance } : solverFor(seed / 4, own.duration / 200);
  const [name, value] = Object.entries(own.initial)[0];
  return { scenario: shown({ ...own, solver }), name, value };
}

function randomMeasure(random, of, value, duration) {
  const skip = random.pick([0, duration / 2]);
  return random.pick([
    { kind: "final", of },
    { kind: random.pick(["max", "mean", "period"]), of, skip },
    { kind: "event", when: `${of} = ${0.9 * value}` },
    {
      kind: "section",
      of,
      skip,
      ...random.pick([{ section: `${of} = ${0.9 * value}` }, { period: duration / 7 }]),
    },
  ]);
}

for (const [kind, make] of Object.entries(KINDS)) {
  soak(`the cells of ${kind} are what each is alone`, { quick: 8, long: 600 }, (random, seed) => {
    const { scenario, name, value } = randomCase(make, random, seed);
    const options = shown({
      x: { name, from: value, to: value * random.between(1, 1.2), count: 5 },
      measure: randomMeasure(random, name, value, scenario.duration),
      maxSteps: random.pick([20_000, 20_000, 1 + random.below(100)]),
    });
    const together = engine.sweep(scenario, options);
    const alone = range(5, (cell) => engine.sweep(scenario, { ...options, cells: [cell] }));
    for (const key of ["values", "points", "failures", "doubts"]) {
      assert.deepEqual(
        [...(together[key] ?? [])],
        alone.flatMap((result) => [...(result[key] ?? [])]),
      );
    }
  });

  soak(
    `a run of ${kind} ends alike, however often it is sampled`,
    { quick: 4, long: 300 },
    (random, seed) => {
      const { scenario, name, value } = randomCase(make, random, seed);
      const [few, many] = [2, 4097].map((samples) => engine.run(scenario, { samples, columns: [name] }));
      const endOf = ({ columns, ...rest }) => ({ ...rest, last: columns[name].at(-1) });
      assert.deepEqual(endOf(few), endOf(many));
      // One cell alone takes every step by itself.
      const x = { name, from: value, to: value, count: 1 };
      const { values } = engine.sweep(scenario, { x, measure: { kind: "final", of: name } });
      assert.equal(values[0], few.stopped ? Number.NaN : endOf(few).last);
    },
  );
}
