import type { Measurement } from "./contender.ts";
import { prepareLeastAction } from "./contenders/least-action.ts";
import { mujoco } from "./contenders/mujoco.ts";
import { prepareHeyoka, scipy } from "./contenders/python.ts";
import { best, byTurns, rounded } from "./timing.ts";
import { WORKLOADS, type Workload } from "./workloads.ts";

function row(measured: Measurement, ours: Measurement, workload: Workload) {
  const gaps = measured.finalState.map((value, i) => Math.abs(value - ours.finalState[i]));
  return {
    "warm (ms)": rounded(1000 * best(measured.seconds)),
    "times ours": rounded(best(measured.seconds) / best(ours.seconds)),
    ...(measured.coldSeconds && {
      "from text (ms)": rounded(1000 * best(measured.coldSeconds)),
      "times ours ": rounded(best(measured.coldSeconds) / best(ours.coldSeconds)),
    }),
    steps: measured.steps,
    "energy error": rounded(measured.energyError, 2),
    ...(workload.section && { crossings: measured.crossings }),
    ...(!workload.chaotic && { "end state - ours": rounded(Math.max(...gaps), 2) }),
  };
}

const againstHeyoka: number[] = [];
for (const workload of WORKLOADS) {
  console.log(`\n${workload.title}, ${workload.scenario.duration} s`);
  const [engine, heyoka] = [await prepareLeastAction(workload), await prepareHeyoka(workload)];
  const { seconds, ratio } = await byTurns(engine.rerun, heyoka.rerun);
  heyoka.end();
  const [ours, theirs] = [engine, heyoka].map(({ result }, i) => ({ ...result, seconds: seconds[i] }));
  if (!workload.section && !workload.large) againstHeyoka.push(ratio);
  const rows = {
    [`Least Action (${ours.setup})`]: row(ours, ours, workload),
    [`heyoka (${theirs.setup})`]: row(theirs, ours, workload),
  };
  for (const peer of [scipy, mujoco].filter((peer) => peer.takes?.(workload))) {
    const measured = await peer.measure(workload);
    rows[`${peer.name} (${measured.setup})`] = row(measured, ours, workload);
  }
  console.table(rows);
}
const mean = againstHeyoka.reduce((a, b) => a * b) ** (1 / againstHeyoka.length);
console.log(
  `Our warm time over heyoka's on the small systems: ${againstHeyoka.map((r) => rounded(r)).join(", ")}; geometric mean ${rounded(mean)}`,
);
