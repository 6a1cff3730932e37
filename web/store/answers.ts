import { computed, effect, type ReadonlySignal, type Signal, signal, untracked } from "@preact/signals";
import type { AnswersResult, Job } from "../../src/package/analysis-types.ts";
import type { Scenario } from "../../src/package/types.ts";
import { asError } from "./errors.ts";
import type { CorePlayer } from "./player.ts";

/** Work that is over within this many milliseconds shows no progress. */
const QUIET_TIME = 400;

/** The answers to the scenario's questions, which follow its values. */
export interface Answers {
  /** The last that were found, or why there were none. */
  readonly outcome: ReadonlySignal<AnswersResult | Error | null>;
  /** Whether `outcome` is of the document as it stands. */
  readonly current: ReadonlySignal<boolean>;
  /** From 0 to 1 during long work, else null. May change every frame. */
  readonly progress: ReadonlySignal<number | null>;
  /** While true, nothing more is computed. A new motion clears it. */
  readonly halted: Signal<boolean>;
  /** Returns a function that ends it. */
  start(): () => void;
}

export function createAnswers({ engine, run, jobs, presence }: CorePlayer): Answers {
  const found = signal<{ scenario: Scenario; outcome: AnswersResult | Error } | null>(null);
  const progress = signal<number | null>(null);
  const halted = signal(false);

  function begin(scenario: Scenario): () => void {
    const began = performance.now();
    let job: Job<AnswersResult> | undefined;
    let finished = false;

    function slice(milliseconds: number): boolean {
      try {
        job ??= engine.answersJob(scenario);
        if (!job.advance(milliseconds)) {
          if (performance.now() > began + QUIET_TIME) progress.value = job.progress;
          return false;
        }
        found.value = { scenario, outcome: job.result() };
      } catch (thrown) {
        found.value = { scenario, outcome: asError(thrown) };
      }
      job?.dispose();
      progress.value = null;
      finished = true;
      return true;
    }

    halted.value = false;
    const stop = effect(() =>
      finished || halted.value || !presence.onScreen.value ? undefined : jobs.start(slice),
    );
    return () => {
      stop();
      job?.dispose();
      progress.value = null;
    };
  }

  return {
    outcome: computed(() => found.value?.outcome ?? null),
    current: computed(() => found.value?.scenario === run.physics.value),
    progress,
    halted,
    // It follows the motion and not the document, so that a slow model is opened no more often than for the stage.
    start: () =>
      effect(() =>
        run.motion.value && !run.error.value ? untracked(() => begin(run.physics.value)) : undefined,
      ),
  };
}
