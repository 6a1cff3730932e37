import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate } from "node:timers/promises";
import { createRandom } from "../trust/random.ts";

const { LEAST_ACTION_SOAK: length, LEAST_ACTION_SEED: onlySeed } = process.env;
const SHOWN = 12;

/**
 * Tests a property for each seed from 0: `quick` of them in CI, and `long` under `npm run soak`. The `hard` seeds
 * always run. The property gets the random choices and the seed. LEAST_ACTION_SEED picks one case.
 */
export function soak(title, { quick, long, hard = [] }, property) {
  test(title, async (context) => {
    const count = length === "long" ? long : quick;
    const seeds = onlySeed ? [Number(onlySeed)] : [...new Set([...Array(count).keys(), ...hard])];
    const failures = [];
    for (const seed of seeds) {
      // Lets the reporter write.
      await setImmediate();
      try {
        // Neighbouring seeds would begin alike.
        property(createRandom(Math.imul(seed + 1, 2654435761) ^ (seed << 13)), seed);
      } catch (error) {
        failures.push(`seed ${seed}: ${onlySeed ? error.stack : error.message.split("\n")[0]}`);
      }
    }
    context.diagnostic(`${seeds.length} cases, ${failures.length} failed`);
    assert.ok(failures.length === 0, failures.slice(0, SHOWN).join("\n"));
  });
}

export const METHODS = ["taylor", "dop853", "radau", "rk4", "midpoint", "euler"];
const FIXED = ["rk4", "midpoint", "euler"];

/** Each method in turn. */
export function solverFor(seed, step) {
  const method = METHODS[seed % METHODS.length];
  return FIXED.includes(method) ? { method, step } : { method };
}

/** Shows the scenario of a case that was asked for by its seed. */
export function shown(scenario) {
  if (onlySeed) console.log(JSON.stringify(scenario));
  return scenario;
}
