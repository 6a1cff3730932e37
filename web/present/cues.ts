// What a clicker's two buttons do: they move between the start, the events and the end.
import { batch, computed, effect, type ReadonlySignal, signal } from "@preact/signals";
import type { MotionEvent } from "../../src/package/types.ts";
import { eventName } from "../player/plots/event-name.ts";
import type { Player } from "../store/player.ts";
import { PRESENT } from "./setting.ts";

/** In seconds on screen. An event that is nearer is passed, or a press would seem to do nothing. */
const SHORTEST_MOVE = 0.05;

export interface Cues {
  /** What each button would do now, in words. */
  readonly nextText: ReadonlySignal<string>;
  readonly previousText: ReadonlySignal<string>;
  next(): void;
  previous(): void;
  /** Watches for the event to pause at, until the function that it returns is called. */
  start(): () => void;
}

export function createCues({ run, clock, view }: Player): Cues {
  /** The time from which Next is playing to an event. */
  const cuedFrom = signal<number | null>(null);
  const slack = computed(() => SHORTEST_MOVE * clock.speed.value);
  const ended = computed(() => clock.time.value >= clock.end.value);

  // The span before this one too, as playback may turn the page in the very frame that passes an event.
  const events = computed((): MotionEvent[] => {
    if (!view.get(PRESENT).stops) return [];
    const { from, to } = clock.span.value;
    return run.motion.value?.events(Math.max(0, 2 * from - to), Math.min(to, run.reached.value)) ?? [];
  });
  const eventAfter = (time: number) => events.value.find(({ t }) => t > time + slack.value);
  const ahead = computed(() => eventAfter(clock.time.value));
  const behind = computed(() =>
    events.value.findLast(({ t }) => t > slack.value && t < clock.time.value - slack.value),
  );

  function pauseAt(time: number) {
    batch(() => {
      clock.pause();
      if (time > 0) clock.seek(time);
      else clock.reset();
    });
  }

  return {
    nextText: computed(() => {
      if (clock.playing.value) return "Pause";
      if (ended.value) return "To the start";
      return ahead.value ? `Play to ${eventName(ahead.value)}` : "Play";
    }),
    previousText: computed(() => (behind.value ? `Back to ${eventName(behind.value)}` : "To the start")),
    next() {
      if (clock.playing.peek()) return clock.pause();
      if (ended.peek()) return pauseAt(0);
      clock.play();
      cuedFrom.value = clock.time.peek();
    },
    previous: () => pauseAt(behind.peek()?.t ?? 0),
    start: () =>
      effect(() => {
        const from = cuedFrom.value;
        if (from === null) return;
        const time = clock.time.value;
        const event = eventAfter(from);
        if (!clock.playing.value || time < from) cuedFrom.value = null;
        else if (event && event.t <= time) pauseAt(event.t);
      }),
  };
}
