import { engine } from "../engine/support.ts";

/** Euler's steps feed a rattle that the other methods let die. */
export const MOST_STEPS = 200_000;

/** A run that would hang ends here at the limit on its steps. Times that it does not reach have no row. */
export function follow(scenario, times, columns) {
  const motion = engine.open(scenario);
  try {
    while (!motion.advance(times.at(-1), 0) && motion.steps < MOST_STEPS);
    const { steps, stopped, warnings, reached } = motion;
    const rows = times.filter((t) => t <= reached);
    const events = motion.events(0, reached);
    return { steps, stopped, warnings, reached, events, columns: motion.sample(rows, columns) };
  } finally {
    motion.dispose();
  }
}
