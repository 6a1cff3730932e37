// Chains of unit masses and rods, released straight at 30 degrees, beside MuJoCo's WebAssembly build.
import { load } from "least-action";
import { GRAVITY, linkedChain } from "../engine/large-models.ts";
import { range } from "../trust/random.ts";
import { chainInMujoco } from "./contenders/mujoco.ts";
import { rounded, timed } from "./timing.ts";

/** Its loader overflows its stack on a chain of 200. */
const LONGEST_IN_MUJOCO = 100;

async function inMujoco(links, duration, ourTip) {
  const { seconds, energyError, finalState } = await chainInMujoco(
    Array(links).fill(Math.PI / 6),
    GRAVITY,
    duration,
  );
  const tip = finalState.slice(0, links).reduce((x, angle) => x + Math.sin(angle), 0);
  return {
    "MuJoCo: times real time": rounded(duration / seconds[0]),
    "MuJoCo: energy error": rounded(energyError, 2),
    "tips apart (m)": rounded(Math.abs(tip - ourTip), 2),
  };
}

const engine = await load();
const rows = {};
for (const [links, duration] of [
  [10, 10],
  [50, 10],
  [100, 3],
  [200, 1],
]) {
  const scenario = { ...linkedChain(links, () => 0.5), duration };
  const tip = `x${links - 1}`;
  const runs = range(3, () => timed(() => engine.run(scenario, { samples: 2, columns: ["energy", tip] })));
  const { columns, steps, stopped } = runs[0].result;
  if (stopped) throw new Error(stopped);
  const seconds = Math.min(...runs.map((run) => run.seconds));
  rows[`${links} links, ${duration} s`] = {
    "µs a step": rounded((1e6 * seconds) / steps),
    "times real time": rounded(duration / seconds),
    "energy error": rounded(Math.abs(columns.energy[1] / columns.energy[0] - 1), 2),
    ...(links <= LONGEST_IN_MUJOCO && (await inMujoco(links, duration, columns[tip][1]))),
  };
}
console.table(rows);

const [short, long] = Object.values(rows).map((row) => row["µs a step"]);
console.log(`A step of 50 links costs ${rounded(long / short)} times one of 10.`);
