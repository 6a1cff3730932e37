// A double pendulum's first angle after 10 s, from 48 x 48 starts, beside heyoka's batch mode. Both use one thread.
import { load } from "least-action";
import { range } from "../trust/random.ts";
import { prepareHeyokaSweep } from "./contenders/python.ts";
import { best, byTurns, rounded, timed } from "./timing.ts";
import { chain } from "./workloads.ts";

const [COUNT, REACH, DURATION, TOLERANCE] = [48, 3, 10, 1e-9];

const engine = await load();
const pendulum = chain(2, 0);
const axis = (name) => ({ name, from: -REACH, to: REACH, count: COUNT });
const sweep = (tolerance) =>
  engine.sweep(
    { ...pendulum, duration: DURATION, solver: { tolerance } },
    { x: axis("theta1"), y: axis("theta2"), measure: { kind: "final", of: "theta1" } },
  ).values;

const truth = sweep(1e-15);
const problem = {
  name: "double-pendulum",
  parameters: pendulum.parameters,
  duration: DURATION,
  tolerance: TOLERANCE,
  axis: range(COUNT, (i) => REACH * ((2 * i) / (COUNT - 1) - 1)),
};
const heyoka = await prepareHeyokaSweep(problem);
const ours = sweep(TOLERANCE);
const { seconds } = await byTurns(() => timed(() => sweep(TOLERANCE)).seconds, heyoka.rerun);
heyoka.end();

function row(values, times) {
  const errors = Array.from(truth, (value, i) => Math.abs(values[i] - value)).sort((a, b) => a - b);
  return {
    ms: rounded(1000 * best(times)),
    "median error": rounded(errors[errors.length / 2], 2),
  };
}
console.table({
  "Least Action": row(ours, seconds[0]),
  [`heyoka (${heyoka.result.setup})`]: row(heyoka.result.values, seconds[1]),
});
