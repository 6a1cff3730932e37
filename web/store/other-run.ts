import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { CoreEngine } from "../../src/package/engine-core.ts";
import { sameJson } from "../../src/package/json.ts";
import type { Motion, Scenario } from "../../src/package/types.ts";
import type { Clock } from "./clock.ts";
import { errorOf } from "./errors.ts";
import type { Job, Jobs } from "./jobs.ts";
import type { Run } from "./run.ts";

/** Of a span. With it the clock can pass the span's end, and turn the page, after the live run has ended. */
const LOOK_AHEAD = 0.01;

/** A motion beside the live one, computed as far as the span on screen. */
export interface OtherRun {
  /** Null when there is none. Disposed of when the next one comes: never keep it. */
  readonly motion: ReadonlySignal<Motion | null>;
  /** May change every frame. */
  readonly reached: ReadonlySignal<number>;
  /** Where it ended; Infinity until then, and 0 with no motion. */
  readonly end: ReadonlySignal<number>;
  readonly stopped: ReadonlySignal<string | null>;
  readonly error: ReadonlySignal<Error | null>;
  dispose(): void;
}

export interface OtherRunParts {
  engine: CoreEngine;
  run: Run;
  clock: Clock;
  jobs: Jobs;
  /** Nothing is opened or computed unless this is true. */
  active: ReadonlySignal<boolean>;
}

/** While `setting()` gives something, this is the motion of `vary(scenario, setting)`. */
export function createOtherRun<T>(
  { engine, run, clock, jobs, active }: OtherRunParts,
  setting: () => T | undefined,
  vary: (scenario: Scenario, setting: T) => Scenario,
): OtherRun {
  const motion = signal<Motion | null>(null);
  const error = signal<Error | null>(null);
  const progress = signal({ reached: 0, end: 0, stopped: null as string | null });
  let opened: { main?: Motion | null; wanted?: T; scenario?: Scenario } = {};

  function replace(next: Motion | null) {
    motion.peek()?.dispose();
    motion.value = next;
    progress.value = { reached: 0, end: 0, stopped: null };
  }

  /** It goes by the live motion and not the document, so that both play on through a mistake in that. */
  function catchUp() {
    const [main, wanted] = [run.motion.peek(), setting()];
    if (main === opened.main && wanted === opened.wanted) return;
    const scenario = main && wanted ? vary(run.physics.peek(), wanted) : undefined;
    const same = sameJson(scenario, opened.scenario);
    opened = { main, wanted, scenario };
    if (same) return;
    replace(null);
    error.value = errorOf(() => scenario && replace(engine.open(scenario)));
  }

  const job: Job = (milliseconds) => {
    catchUp();
    const own = motion.peek();
    if (!own || run.halted.peek()) return true;
    const { from, to } = clock.span.peek();
    const done = own.advance(to + LOOK_AHEAD * (to - from), milliseconds);
    const { reached, ended, stopped } = own;
    progress.value = { reached, end: ended ? reached : Number.POSITIVE_INFINITY, stopped };
    return done;
  };

  const stop = effect(() => {
    if (!setting() && !opened.wanted) return undefined;
    for (const cause of [run.motion, run.halted, clock.span]) cause.value;
    return active.value ? jobs.start(job) : undefined;
  });

  return {
    motion,
    error,
    reached: computed(() => progress.value.reached),
    end: computed(() => progress.value.end),
    stopped: computed(() => progress.value.stopped),
    dispose() {
      stop();
      batch(() => replace(null));
    },
  };
}
