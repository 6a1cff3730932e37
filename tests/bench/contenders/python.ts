import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { runQuietly } from "../../../tools/lib/process.ts";
import { condaPrefix } from "../../../tools/toolchain/conda.ts";
import { type Contender, runsOf } from "../contender.ts";

/** Runs a script that takes its problem as JSON, and prints JSON. Each peer gets a prefix of its own. */
async function runScript(name: string, packages: string[], script: string, problem: unknown) {
  const python = join(await condaPrefix(name.toLowerCase(), packages), "bin", "python");
  const path = fileURLToPath(new URL(script, import.meta.url));
  return JSON.parse(await runQuietly(python, ["-B", "-E", "-s", path, JSON.stringify(problem)]));
}

/** A peer whose script prints a `Measurement`. */
function pythonPeer(name: string, script: string, packages: string[]): Contender {
  return {
    name,
    measure(workload) {
      const { parameters, initial, duration } = workload.scenario;
      const problem = {
        name: workload.name,
        parameters,
        duration,
        section: workload.section !== undefined,
        runs: runsOf(workload),
        start: workload.state.map((key) => initial[key]),
      };
      return runScript(name, packages, script, problem);
    },
  };
}

const SCIPY = ["scipy=1.18.1"];
const HEYOKA = ["heyoka.py=7.9.2"];

export const scipy: Contender = {
  ...pythonPeer("SciPy", "scipy_peer.py", SCIPY),
  takes: ({ large }) => !large,
};
export const fitWithScipy = (problem: unknown) => runScript("SciPy", SCIPY, "scipy_fit.py", problem);
export const heyoka = pythonPeer("heyoka", "heyoka_peer.py", HEYOKA);
export const sweepWithHeyoka = (problem: unknown) => runScript("heyoka", HEYOKA, "heyoka_sweep.py", problem);
