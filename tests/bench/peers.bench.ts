import type { Measurement } from "./contender.ts";
import { leastAction } from "./contenders/least-action.ts";
import { mujoco } from "./contenders/mujoco.ts";
import { heyoka, scipy } from "./contenders/python.ts";
import { rounded } from "./timing.ts";
import { WORKLOADS, type Workload } from "./workloads.ts";

const PEERS = [heyoka, scipy, mujoco];

/** Other work on the machine only ever adds time, so the best run is the fairest. */
const best = (seconds: number[]) => Math.min(...seconds);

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
  const ours = await leastAction.measure(workload);
  const rows = { [`${leastAction.name} (${ours.setup})`]: row(ours, ours, workload) };
  for (const peer of PEERS.filter((peer) => peer.takes?.(workload) ?? true)) {
    const measured = await peer.measure(workload);
    rows[`${peer.name} (${measured.setup})`] = row(measured, ours, workload);
    if (peer === heyoka && !workload.section && !workload.large)
      againstHeyoka.push(best(ours.seconds) / best(measured.seconds));
  }
  console.log(`\n${workload.title}, ${workload.scenario.duration} s`);
  console.table(rows);
}
const mean = againstHeyoka.reduce((a, b) => a * b) ** (1 / againstHeyoka.length);
console.log(
  `Our warm time over heyoka's on the small systems: ${againstHeyoka.map((r) => rounded(r)).join(", ")}; geometric mean ${rounded(mean)}`,
);
