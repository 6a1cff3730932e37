// The modes of a hanging chain in Cartesian coordinates, large enough for the search's plain inverses.
import assert from "node:assert/strict";
import { GRAVITY, linkedChain } from "../engine/large-models.ts";
import { engine, near } from "../engine/support.ts";
import { shown, soak } from "./soak.ts";
import { randomUnits, rescaled } from "./units.ts";

/** Newton's step from x to a zero of Laguerre's polynomial. */
function stepToLaguerreZero(degree, x) {
  let [last, value] = [1, 1 - x];
  for (let k = 1; k < degree; k++) [last, value] = [value, ((2 * k + 1 - x) * value - k * last) / (k + 1)];
  return (x * value) / (degree * (value - last));
}

soak("a long chain has Laguerre's modes, and each can be played", { quick: 4, long: 150 }, (random) => {
  const links = 11 + random.below(20);
  const units = randomUnits(random);
  // From far aside, a folded chain is a nearer equilibrium than the hanging one.
  const lean = random.between(-0.1, 0.1);
  const chain = linkedChain(links, () => lean + random.between(-0.1, 0.1));
  const lagrangian = chain.model.lagrangian.replaceAll("'", "_dot");
  const { scenario } = rescaled({ ...chain, model: { ...chain.model, lagrangian }, duration: 1 }, units);
  const { frequencies, modes } = engine.modes(shown(scenario));
  assert.equal(new Set(frequencies.map((frequency) => frequency.toPrecision(6))).size, links);
  for (const frequency of frequencies) {
    const x = (frequency * units.time) ** 2 / GRAVITY;
    near(stepToLaguerreZero(links, x) / x, 0, 1e-7, "its distance from a zero");
  }
  const { warnings, stopped } = engine.run(modes[random.below(links)].scenario, { samples: 2 });
  assert.deepEqual([warnings, stopped], [[], null]);
});
