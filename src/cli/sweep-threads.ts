import { once } from "node:events";
import { setImmediate as breathe } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import type { SweepOptions, SweepResult } from "../package/analysis-types.ts";
import type { Engine, Scenario } from "../package/types.ts";

/** Enough batches that the threads end together, and few enough that reading the scenario costs nothing. */
const BATCHES_PER_THREAD = 32;
const SLICE_MILLISECONDS = 2;

export interface SweepOrder {
  wasm: WebAssembly.Module;
  scenario: Scenario;
  options: SweepOptions;
}

/** Measures a list of cells. */
type Measurer = (cells: number[]) => Promise<SweepResult>;

/** In slices, so that this thread goes on handing out the others' batches. */
function inThisThread(engine: Engine, { scenario, options }: SweepOrder): Measurer {
  return async (cells) => {
    const job = engine.job("sweep", scenario, { ...options, cells });
    try {
      do await breathe();
      while (!job.advance(SLICE_MILLISECONDS));
      return job.result();
    } finally {
      job.dispose();
    }
  };
}

/** The same as `engine.sweep` over every cell. This thread is one of the `threads`. */
export async function sweepInThreads(
  engine: Engine,
  scenario: Scenario,
  options: SweepOptions,
  threads: number,
): Promise<SweepResult> {
  const outline = engine.sweep(scenario, { ...options, cells: [] });
  const total = outline.x.length * (outline.y?.length ?? 1);
  const size = Math.ceil(total / (threads * BATCHES_PER_THREAD));
  const parts: SweepResult[] = [];
  let next = 0;
  async function drain(measure: Measurer): Promise<void> {
    while (next * size < total) {
      const batch = next++;
      const length = Math.min(size, total - batch * size);
      parts[batch] = await measure(Array.from({ length }, (_, i) => batch * size + i));
    }
  }
  async function drainIn(worker: Worker): Promise<void> {
    await once(worker, "message");
    await drain(async (cells) => {
      worker.postMessage(cells);
      return (await once(worker, "message"))[0];
    });
  }

  const workerData: SweepOrder = { wasm: engine.wasm, scenario, options };
  const script = new URL("./sweep-worker.js", import.meta.resolve("#engine-wasm"));
  const workers = Array.from(
    { length: Math.min(threads, total) - 1 },
    () => new Worker(script, { workerData }),
  );
  try {
    await Promise.all([...workers.map(drainIn), drain(inThisThread(engine, workerData))]);
  } finally {
    await Promise.all(workers.map((worker) => worker.terminate()));
  }
  return {
    ...outline,
    values: Float64Array.from(parts.flatMap(({ values }) => [...values])),
    points: outline.points && parts.flatMap(({ points }) => points ?? []),
    answers:
      outline.answers &&
      Object.fromEntries(
        Object.keys(outline.answers).map((name) => [
          name,
          Float64Array.from(parts.flatMap(({ answers }) => [...(answers?.[name] ?? [])])),
        ]),
      ),
    failures: parts.flatMap(({ failures }) => failures),
    doubts: parts.flatMap(({ doubts }) => doubts),
  };
}
