import { batch, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { DrawnBody } from "../../../src/package/stage-types.ts";
import { describe, setStart } from "../../store/amounts.ts";
import { errorOf } from "../../store/errors.ts";
import type { Player } from "../../store/player.ts";

/** A hold on one body of the start, by pointer or keyboard. All its moves undo as one. */
export interface Grip {
  readonly body: ReadonlySignal<string | null>;
  /** Whether the last move found no start to go to. */
  readonly refused: ReadonlySignal<boolean>;
  /** The body last pressed or taken. Its handle shows while the clock stands still. */
  readonly chosen: Signal<string | null>;
  /** Pauses at t = 0, and holds the framing. */
  take(body: string): void;
  /** Brings the body as near this point of the stage as it can go. */
  moveTo(x: number, y: number): void;
  /** Turns the body until its handle points this way from its centre, as nearly as it can. */
  turnTo(right: number, down: number): void;
  /** Playback goes on if `take` paused it. */
  release(): void;
}

/** Where the last frame showed the body of this name. */
export function drawnBody({ picture }: Player, name: string | null | undefined): DrawnBody | undefined {
  const bodies = picture.stage.peek()?.bodies();
  return bodies?.find((body) => body.name === name);
}

export function createGrip(player: Player): Grip {
  const { clock, doc, picture, run } = player;
  const body = signal<string | null>(null);
  const refused = signal(false);
  const chosen = signal<string | null>(null);
  let wasPlaying = false;

  function hold(name: string | null) {
    picture.stage.peek()?.holdFraming(name !== null);
    doc.endGesture();
    body.value = name;
    if (name !== null) chosen.value = name;
    refused.value = false;
    picture.extras.value = { ...picture.extras.peek(), highlight: name ?? undefined };
  }

  function steer(how: "dragStart" | "turnStart", x: number, y: number) {
    const [name, motion] = [body.peek(), run.motion.peek()];
    let moved = false;
    errorOf(() => {
      const initial = name !== null && motion && picture.stage.peek()?.[how](motion, name, x, y);
      if (!initial) return;
      // Only opening it shows that two bodies overlap.
      describe(player, { ...doc.scenario.peek(), initial });
      setStart(player, initial, "grip");
      moved = true;
    });
    refused.value = !moved;
  }

  return {
    body,
    refused,
    chosen,
    take(name) {
      if (body.peek() === null) wasPlaying = clock.playing.peek();
      batch(() => {
        hold(name);
        clock.pause();
        clock.reset();
      });
    },
    moveTo: (x, y) => steer("dragStart", x, y),
    turnTo: (right, down) => steer("turnStart", right, down),
    release() {
      if (body.peek() === null) return;
      hold(null);
      if (wasPlaying) clock.play();
    },
  };
}
