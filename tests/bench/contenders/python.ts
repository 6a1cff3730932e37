import { spawn } from "node:child_process";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { condaPrefix } from "../../../tools/toolchain/conda.ts";
import { type Contender, coldRunsOf } from "../contender.ts";
import type { Workload } from "../workloads.ts";

/**
 * Starts a script that takes its problem as JSON, and prints its result so. One of heyoka's then answers each line
 * of its input with the time of another run. Each peer gets a prefix of its own.
 */
async function startScript(name: string, packages: string[], script: string, problem: unknown) {
  const python = join(await condaPrefix(name, packages), "bin", "python");
  const path = fileURLToPath(new URL(script, import.meta.url));
  const child = spawn(python, ["-B", "-E", "-s", "-u", path, JSON.stringify(problem)], {
    stdio: ["pipe", "pipe", "inherit"],
  });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  async function read() {
    const { done, value } = await lines.next();
    if (done) throw new Error(`${script} failed.`);
    return JSON.parse(value);
  }
  function rerun() {
    child.stdin.write("\n");
    return read();
  }
  return { result: await read(), rerun, end: () => child.stdin.end() };
}

function problemOf(workload: Workload) {
  const { parameters, initial, duration } = workload.scenario;
  return {
    name: workload.name,
    parameters,
    duration,
    section: workload.section !== undefined,
    cold_runs: coldRunsOf(workload),
    start: workload.state.map((key) => initial[key]),
  };
}

const withScipy = async (script, problem) =>
  (await startScript("scipy", ["scipy=1.18.1"], script, problem)).result;
const withHeyoka = (script, problem) => startScript("heyoka", ["heyoka.py=7.9.2"], script, problem);

export const scipy: Contender = {
  name: "SciPy",
  takes: ({ large }) => !large,
  measure: (workload) => withScipy("scipy_peer.py", problemOf(workload)),
};
export const fitWithScipy = (problem: unknown) => withScipy("scipy_fit.py", problem);
export const prepareHeyoka = (workload: Workload) => withHeyoka("heyoka_peer.py", problemOf(workload));
export const prepareHeyokaSweep = (problem: unknown) => withHeyoka("heyoka_sweep.py", problem);
