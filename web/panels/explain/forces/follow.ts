import { computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { Motion } from "../../../../src/package/types.ts";
import type { Player } from "../../../store/player.ts";

const SURVEY_TIMES = 240;

/** One reading of a motion at the time on screen, and a summary of it over the span that the plots show. */
export interface Followed<Reading, Summary> {
  now: ReadonlySignal<Reading | Error | null>;
  /** Of the survey so far. */
  surveyed: ReadonlySignal<Summary>;
  /** With the present instant too, as the survey may not have come to it, or may have stepped over a peak. */
  summary: ReadonlySignal<Summary>;
  /** Begins the survey, and returns the function that ends it. */
  start(): () => void;
}

interface Following<Reading, Summary> {
  read(motion: Motion, t: number): Reading;
  /** Subscribes to whatever else `read` depends on. */
  watch?(): unknown;
  empty: Summary;
  add(summary: Summary, reading: Reading): Summary;
}

export function follow<Reading, Summary>(
  { run, clock, jobs }: Player,
  { read, watch, empty, add }: Following<Reading, Summary>,
): Followed<Reading, Summary> {
  const progress = signal({ motion: null as Motion | null, key: undefined as unknown, summary: empty });
  const time = computed(() => Math.min(clock.time.value, run.reached.value));

  function attempt(motion: Motion, t: number) {
    try {
      return read(motion, Math.min(t, motion.reached));
    } catch (error) {
      return error instanceof Error ? error : new Error(String(error));
    }
  }

  function survey() {
    const motion = run.motion.value;
    const key = watch?.();
    const { from, to } = clock.span.value;
    const end = Math.min(to, run.end.value);
    if (!motion) return undefined;
    let summary = empty;
    let count = 0;
    const next = () => Math.min(end, from + ((end - from) * count) / SURVEY_TIMES);
    const isDue = () => run.motion.peek() === motion && count <= SURVEY_TIMES && next() <= motion.reached;
    const job = (milliseconds: number) => {
      const deadline = performance.now() + milliseconds;
      for (; isDue() && performance.now() < deadline; count++) {
        const reading = attempt(motion, next());
        if (reading instanceof Error) count = SURVEY_TIMES;
        else summary = add(summary, reading);
      }
      progress.value = { motion, key, summary };
      return !isDue();
    };
    return effect(() => {
      run.reached.value;
      return count <= SURVEY_TIMES ? jobs.start(job) : undefined;
    });
  }

  const now = computed(() => {
    watch?.();
    return run.motion.value && attempt(run.motion.value, time.value);
  });
  const surveyed = computed(() => {
    const { motion, key, summary } = progress.value;
    return motion === run.motion.value && key === watch?.() ? summary : empty;
  });
  return {
    now,
    surveyed,
    summary: computed(() =>
      now.value === null || now.value instanceof Error ? surveyed.value : add(surveyed.value, now.value),
    ),
    start: () => effect(survey),
  };
}
