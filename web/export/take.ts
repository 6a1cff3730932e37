import type { DrawOptions, Graphics, Image } from "../../src/package/stage-types.ts";
import type { Motion } from "../../src/package/types.ts";
import type { KeptLook } from "../store/kept.ts";
import type { Player } from "../store/player.ts";
import { formatNumber } from "../ui/numbers.ts";
import type { Size } from "./size.ts";
import type { Task } from "./task.ts";

/** The shorter side of a picture whose lines and text are as on an ordinary screen. */
const PLAIN_SIDE = 450;

/** A copy of what the page shows, which no later edit can reach. */
export interface Take {
  readonly graphics: Graphics;
  readonly motion: Motion;
  readonly options: DrawOptions;
  /** The kept runs and the ghost, which are among the companions too. */
  readonly kept?: { look: KeptLook; motion: Motion }[];
  readonly title: string;
}

/** The copy is made at once, and freed when `work` ends. */
export async function withTake<T>(player: Player, work: (take: Take) => Promise<T>): Promise<T> {
  const shown = player.run.motion.peek();
  if (!shown) throw new Error("There is no motion to export yet.");
  const copies = new Map<Motion, Motion>();
  const copy = (motion: Motion) => {
    const fresh = copies.get(motion) ?? motion.reopen();
    copies.set(motion, fresh);
    return fresh;
  };
  try {
    const { highlight: _, companions = [], ...view } = player.picture.options.peek();
    return await work({
      graphics: player.engine,
      motion: copy(shown),
      options: { ...view, companions: companions.map((other) => ({ ...other, motion: copy(other.motion) })) },
      kept: player.kept.looks.peek().flatMap((look) => {
        const motion = player.kept.runs[look.place]?.motion.peek();
        return motion ? [{ look, motion: copy(motion) }] : [];
      }),
      title: shown.description.title || (shown.description.model ?? ""),
    });
  } finally {
    for (const motion of copies.values()) motion.dispose();
  }
}

export async function compute(motion: Motion, to: number, task: Task) {
  while (!motion.advance(to, task.slice)) await task.report("Computing the motion", motion.reached / to);
}

/** The camera frames the whole duration, so that much is computed at least. */
export async function computeForDrawing({ motion, options }: Take, to: number, task: Task) {
  const end = Math.max(to, motion.description.duration);
  await compute(motion, end, task);
  for (const other of options.companions ?? []) await compute(other.motion, end, task);
}

export function drawFrame({ graphics, motion, options }: Take, t: number, size: Size): Image {
  const pixelRatio = Math.min(Math.max(Math.min(size.width, size.height) / PLAIN_SIDE, 0.6), 16);
  return graphics.renderImage(motion, t, { ...options, ...size, pixelRatio });
}

/** Of the live run and those that are kept, once they have been computed. */
export function lastToEnd({ motion, kept = [] }: Take): Motion {
  return kept.reduce((last, other) => (other.motion.reached > last.reached ? other.motion : last), motion);
}

function endOf({ reached, stopped }: Motion): string {
  return `The motion ends at t = ${formatNumber(reached)}.${stopped ? ` ${stopped}` : ""}`;
}

/** For a motion that has been computed towards `t`. */
export function requireReached(motion: Motion, t: number) {
  if (motion.reached < t) throw new Error(`${endOf(motion)} Choose an earlier time.`);
}

/** What the user should know of a file that was meant to go on to `to`. */
export function notesOn(motion: Motion, to: number, last = motion): string[] {
  return [...(last.reached < to ? [`${endOf(last)} The file ends there too.`] : []), ...motion.warnings];
}
