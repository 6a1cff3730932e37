// A double pendulum's first angle after 10 s, from 48 x 48 starts, beside heyoka's batch mode. Both use one thread.
import { load } from "least-action";
import { range } from "../trust/random.ts";
import { sweepWithHeyoka } from "./contenders/python.ts";
import { best, byTurns, rounded, timed } from "./timing.ts";
import { chain } from "./workloads.ts";

const [COUNT, REACH, DURATION, TOLERANCE, RUNS] = [48, 3, 10, 1e-9, 5];

const engine = await load();
const pendulum = chain(2, 0);
const axis = (name) => ({ name, from: -REACH, to: REACH, count: COUNT });
const sweep = (tolerance) =>
  engine.sweep(
    { ...pendulum, duration: DURATION, solver: { tolerance } },
    { x: axis("theta1"), y: axis("theta2"), measure: { kind: "final", of: "theta1" } },
  ).values;

const truth = sweep(1e-15);
function inOurEngine() {
  const runs = range(RUNS, () => timed(() => sweep(TOLERANCE)));
  return { seconds: runs.map(({ seconds }) => seconds), values: runs[0].result };
}
const problem = {
  name: "double-pendulum",
  parameters: pendulum.parameters,
  duration: DURATION,
  tolerance: TOLERANCE,
  axis: range(COUNT, (i) => REACH * ((2 * i) / (COUNT - 1) - 1)),
  runs: RUNS,
};
const { ours, theirs } = await byTurns(inOurEngine, () => sweepWithHeyoka(problem));

function row(measured) {
  const errors = Array.from(truth, (value, i) => Math.abs(measured.values[i] - value)).sort((a, b) => a - b);
  return {
    ms: rounded(1000 * best(measured.seconds)),
    "median error": rounded(errors[errors.length / 2], 2),
  };
}
console.table({ "Least Action": row(ours), [`heyoka (${theirs.setup})`]: row(theirs) });
