import { type ReadonlySignal, signal } from "@preact/signals";
import type { FitResult, Job } from "../../../src/package/analysis-types.ts";
import type { Scenario } from "../../../src/package/types.ts";
import { type LabData, TIME } from "../../player/measured/setting.ts";
import { asError } from "../../store/errors.ts";
import type { Player } from "../../store/player.ts";

/** What a fit was asked. Its outcome is shown only while the table and the model are still these. */
export interface Asked {
  data: LabData;
  scenario: Scenario;
  /** The places of the columns that are compared with the model. */
  columns: number[];
}

export type FitState = Asked &
  (
    | { status: "running" | "stopped" }
    | { status: "failed"; error: Error }
    | { status: "done"; result: FitResult }
  );

export interface Fitting {
  readonly state: ReadonlySignal<FitState | null>;
  /** From 0 to 1; it changes every frame. */
  readonly progress: ReadonlySignal<number>;
  start(data: LabData, numbers: Float64Array[], vary: string[]): void;
  stop(): void;
}

export const matchedColumns = ({ match, columns }: LabData) =>
  match.flatMap((formula, i) => (formula && formula !== TIME && !columns[i]?.fault ? [i] : []));

export function createFitting({ engine, jobs, run }: Player): Fitting {
  const state = signal<FitState | null>(null);
  const progress = signal(0);
  let job: Job<FitResult> | undefined;
  let cancel: (() => void) | undefined;

  function end(outcome: FitState) {
    cancel?.();
    job?.dispose();
    job = cancel = undefined;
    state.value = outcome;
  }

  function stop() {
    const now = state.peek();
    if (now?.status === "running") end({ ...now, status: "stopped" });
  }

  function start(data: LabData, numbers: Float64Array[], vary: string[]) {
    stop();
    const asked = { data, scenario: run.physics.peek(), columns: matchedColumns(data) };
    const time = data.match.indexOf(TIME);
    const options = {
      times: numbers[time] ?? [],
      timeUnit: data.columns[time]?.unit,
      match: asked.columns.map((i) => ({
        formula: data.match[i] ?? "",
        values: numbers[i] ?? [],
        unit: data.columns[i]?.unit,
      })),
      vary,
      from: data.from,
      until: data.until,
    };
    progress.value = 0;
    state.value = { ...asked, status: "running" };
    cancel = jobs.start((milliseconds) => {
      try {
        job ??= engine.job("fit", asked.scenario, options);
        if (!job.advance(milliseconds)) {
          progress.value = job.progress;
          return false;
        }
        end({ ...asked, status: "done", result: job.result() });
      } catch (thrown) {
        end({ ...asked, status: "failed", error: asError(thrown) });
      }
      return true;
    });
  }

  return { state, progress, start, stop };
}
