import type { Rerun } from "./timing.ts";
import type { Workload } from "./workloads.ts";

export interface Measurement {
  /** Its version and settings. */
  setup: string;
  /** Each warm run's time. */
  seconds: number[];
  /** Times from the model's text to the answer with no compiled model at hand, for a contender that compiles. */
  coldSeconds?: number[];
  crossings?: number;
  steps: number;
  /** At the end, relative to the energy at the start. */
  energyError: number;
  /** The workload's `state` columns at the end. */
  finalState: number[];
}

/** A contender that has compiled its model, and waits to be timed by turns. */
export interface Waiting {
  result: Omit<Measurement, "seconds">;
  rerun: Rerun;
}

export const coldRunsOf = ({ large }: Workload) => (large ? 1 : 3);

export interface Contender {
  name: string;
  /** Whether it can run this workload; by default it can. */
  takes?(workload: Workload): boolean;
  /** Installs whatever it needs first, outside the timing. */
  measure(workload: Workload): Promise<Measurement>;
}
