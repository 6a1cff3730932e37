import { batch, computed, effect, type ReadonlySignal, signal, untracked } from "@preact/signals";
import type { PotentialResult } from "../../../../src/package/analysis-types.ts";
import type { Scenario } from "../../../../src/package/types.ts";
import { setRun } from "../../../store/amounts.ts";
import { prefersReducedMotion } from "../../../store/appearance.ts";
import { asError } from "../../../store/errors.ts";
import type { Player } from "../../../store/player.ts";

const ORBIT_POINTS = 2400;

/** The run in a figure's terms. `y` is NaN where the figure has no second axis, and `energy` where it has none. */
export interface Path {
  t: Float64Array;
  x: Float64Array;
  y: Float64Array;
  energy: Float64Array;
}

/** The engine's potential for the motion on the stage, and that motion in it. */
export interface Landscape {
  /** It stays until the next is ready. An error says why there is none. */
  readonly found: ReadonlySignal<PotentialResult | Error | null>;
  /** Over the span that plots show. */
  readonly orbit: ReadonlySignal<Path | null>;
  /** At the clock's time, so it changes every frame. */
  readonly now: ReadonlySignal<Path | null>;
  /** Throws where nothing can start, or a lock forbids it. */
  startAt(point: { x: number; y?: number }): void;
  dispose(): void;
}

export function createLandscape(player: Player): Landscape {
  const { engine, doc, run, clock, jobs } = player;
  const found = signal<PotentialResult | Error | null>(null);
  const result = computed(() => (found.value instanceof Error ? null : found.value));
  let wanted: { scenario: Scenario; at: number } | undefined;
  let cancel: (() => void) | undefined;

  /** One that is under way is finished first, so that the figure follows a slider that keeps moving. */
  function beginNext() {
    if (cancel || !wanted) return;
    const { scenario, at } = wanted;
    wanted = undefined;
    let job: ReturnType<typeof engine.job<"potential">> | undefined;
    const stop = jobs.start((milliseconds) => {
      try {
        job ??= engine.job("potential", scenario, { at, portrait: true });
        if (!job.advance(milliseconds)) return false;
        found.value = job.result();
      } catch (thrown) {
        found.value = asError(thrown);
      }
      cancel?.();
      beginNext();
      return true;
    });
    cancel = () => {
      stop();
      job?.dispose();
      cancel = undefined;
    };
  }

  function ask() {
    if (run.error.peek()) return;
    wanted = { scenario: run.physics.peek(), at: clock.time.peek() };
    beginNext();
  }

  const holdsNow = computed(() => {
    const { from = 0, until = null } = result.value ?? {};
    return clock.time.value >= from && (until === null || clock.time.value < until);
  });

  const stops = [
    effect(() => {
      doc.generation.value;
      cancel?.();
      wanted = undefined;
      found.value = null;
    }),
    effect(() => {
      if (run.motion.value) untracked(ask);
    }),
    effect(() => {
      if (result.value && !holdsNow.value && !cancel) untracked(ask);
    }),
  ];

  function sample(t: Float64Array): Path | null {
    const motion = run.motion.value;
    const { curve, map, portrait, energy } = result.value ?? {};
    const plane = map ?? portrait;
    const formulas = [(plane ?? curve)?.x.formula, plane?.y.formula, energy?.formula];
    const given = formulas.filter((formula) => formula !== undefined);
    if (!motion || given.length === 0) return null;
    try {
      const columns = motion.sample(t, given);
      const [x, y, energies] = formulas.map((formula) => columns[formula ?? ""] ?? t.map(() => Number.NaN));
      return x && y && energies ? { t, x, y, energy: energies } : null;
    } catch {
      return null; // the model has been edited, and its own result is on the way
    }
  }

  const first = computed(() => Math.max(clock.span.value.from, result.value?.from ?? 0));
  const last = computed(() =>
    Math.min(clock.span.value.to, run.reached.value, result.value?.until ?? Number.POSITIVE_INFINITY),
  );
  const shownTime = computed(() => Math.min(clock.time.value, run.reached.value));

  return {
    found,
    orbit: computed(() => {
      const step = Math.max(0, last.value - first.value) / ORBIT_POINTS;
      return sample(Float64Array.from({ length: ORBIT_POINTS }, (_, i) => first.value + i * step));
    }),
    now: computed(() => sample(Float64Array.of(shownTime.value))),
    startAt(point) {
      const at = result.peek()?.from ?? 0;
      const { initial } = engine.potentialStart(run.physics.peek(), { ...point, at });
      batch(() => {
        doc.endGesture();
        setRun(player, { initial });
        clock.reset();
        if (!prefersReducedMotion()) clock.play();
      });
    },
    dispose() {
      for (const stop of stops) stop();
      cancel?.();
    },
  };
}
