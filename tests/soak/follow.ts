import { engine } from "../engine/support.ts";

/** A run that would hang ends here at `mostSteps`. Times that it does not reach have no row. */
export function follow(scenario, times, columns, mostSteps) {
  const motion = engine.open(scenario);
  try {
    while (!motion.advance(times.at(-1), 0) && motion.steps < mostSteps);
    const { steps, stopped, warnings, reached } = motion;
    const rows = times.filter((t) => t <= reached);
    const events = motion.events(0, reached);
    return { steps, stopped, warnings, reached, events, columns: motion.sample(rows, columns) };
  } finally {
    motion.dispose();
  }
}
