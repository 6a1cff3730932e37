import { engine } from "../engine/support.ts";
import { range } from "../trust/random.ts";

/** Of mean 0 and deviation 1, by Box and Muller. */
export const gaussian = (random) =>
  Math.sqrt(-2 * Math.log(1 - random.between(0, 1))) * Math.cos(random.between(0, 2 * Math.PI));

export const evenTimes = (from, until, rows) => range(rows, (i) => from + ((until - from) * i) / (rows - 1));

/** A fit's `times` and `match`, from a scenario's own run. `noise` gives each reading's error. */
export function madeUpReadings(scenario, formulas, times, noise = () => 0) {
  const { columns } = engine.run({ ...scenario, duration: times.at(-1) }, { columns: formulas, times });
  const match = formulas.map((formula) => ({
    formula,
    values: columns[formula].map((value) => value + noise()),
  }));
  return { times, match };
}

/** Varies the values of `guess`, from there. */
export const fitFrom = (scenario, guess, readings) =>
  engine.fit(engine.read(scenario, { set: guess }), { ...readings, vary: Object.keys(guess) });
