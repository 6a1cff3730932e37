import { batch, computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Run } from "./run.ts";
import { stableComputed } from "./stable.ts";
import { numberIn, type View, type ViewSetting } from "./view.ts";

/** The scenario's seconds in one second on screen. */
export const SPEED: ViewSetting<number | undefined> = {
  key: "speed",
  read: (raw) => numberIn(raw, 1e-30, 1e30),
};

const STEP_SECONDS = 0.02;
const DEFAULT_DURATION = 10;

export interface Clock {
  /** The time on screen. It changes every frame: read it in an effect, never while rendering. */
  readonly time: ReadonlySignal<number>;
  readonly playing: ReadonlySignal<boolean>;
  readonly speed: ReadonlySignal<number>;
  /** Real time, unless the duration would then pass in a blink or take an age. */
  readonly naturalSpeed: ReadonlySignal<number>;
  /** The stretch that is computed: one duration long, and turned like a page when playback passes it. */
  readonly span: ReadonlySignal<{ from: number; to: number }>;
  /** The stretch that plots show: the span, up to a stopping event. */
  readonly shown: ReadonlySignal<{ from: number; to: number }>;
  /** The timeline's end: that of the furthest span seen since the last reset. */
  readonly horizon: ReadonlySignal<number>;
  /** Where the last of the runs on the stage ends; Infinity until that is known. */
  readonly end: ReadonlySignal<number>;
  /** The furthest that any kept run has come, and the latest end of one. */
  readonly others: Signal<{ reached: number; end: number }>;
  /** Multiplies the speed, for a panel that dwells on a short span. */
  readonly slowing: Signal<number>;
  play(): void;
  pause(): void;
  seek(time: number): void;
  step(direction: 1 | -1): void;
  reset(): void;
  /** Lets seconds on screen pass, but never outruns the computing. */
  tick(seconds: number): void;
}

function naturalSpeedFor(duration: number): number {
  if (duration >= 0.5 && duration <= 1000) return 1;
  return Number(`1e${Math.round(Math.log10(duration / DEFAULT_DURATION))}`);
}

export function createClock(run: Run, view: View): Clock {
  // Kept apart from `time`, so that an edit that ends the motion early does not lose the place.
  const place = signal(0);
  const furthest = signal(0);
  const playing = signal(false);
  const slowing = signal(1);
  const others = signal({ reached: 0, end: 0 });
  const end = computed(() => Math.max(run.end.value, others.value.end));
  const time = computed(() => Math.min(place.value, end.value));
  const duration = computed(() => run.description.value?.duration || DEFAULT_DURATION);
  const naturalSpeed = computed(() => naturalSpeedFor(duration.value));
  const speed = computed(() => view.get(SPEED) ?? naturalSpeed.value);
  const spanAt = (t: number) => {
    // The slack keeps a span's own end inside it, whatever the rounding.
    const page = Math.max(1, Math.ceil(t / duration.value - 1e-9));
    return { from: (page - 1) * duration.value, to: page * duration.value };
  };

  const shownAt = (t: number) => {
    const { from, to } = spanAt(t);
    // A run that has failed leaves the rest empty, which shows that it has.
    return { from, to: end.value > from && !run.stopped.value ? Math.min(to, end.value) : to };
  };

  function seek(t: number) {
    batch(() => {
      place.value = Math.max(0, t);
      furthest.value = Math.max(furthest.peek(), t);
    });
  }

  function pause() {
    playing.value = false;
  }

  return {
    time,
    playing,
    speed,
    naturalSpeed,
    end,
    others,
    slowing,
    span: stableComputed(() => spanAt(time.value)),
    shown: stableComputed(() => shownAt(time.value)),
    horizon: computed(() => shownAt(Math.min(furthest.value, end.value)).to),
    seek,
    pause,
    play() {
      if (time.peek() >= end.peek()) seek(0);
      playing.value = true;
    },
    step(direction) {
      pause();
      seek(time.peek() + direction * STEP_SECONDS * speed.peek());
    },
    reset() {
      furthest.value = 0;
      seek(0);
    },
    tick(seconds) {
      if (time.peek() >= end.peek()) return pause();
      const outlasting = Number.isFinite(run.end.peek()) ? others.peek().reached : 0;
      const passed = seconds * speed.peek() * slowing.peek();
      const next = Math.min(time.peek() + passed, Math.max(run.reached.peek(), outlasting));
      if (next > time.peek()) seek(next);
    },
  };
}
