import { computed, effect } from "@preact/signals";
import type { ForceKind, FreeBody } from "../../../../src/package/force-types.ts";
import type { Arrow } from "../../../../src/package/stage-types.ts";
import type { Player } from "../../../store/player.ts";
import { textOf, type ViewSetting } from "../../../store/view.ts";
import { follow } from "./follow.ts";

/** The name of the body whose forces are shown. */
export const FREE_BODY: ViewSetting<string | undefined> = { key: "freeBody", read: (raw) => textOf(raw) };

/** With more forces than this in a run, only those that act now are listed. */
const MOST_IDLE_ROWS = 6;
const PALETTE_SIZE = 8;

export const KIND_COLORS: Record<ForceKind, number> = {
  weight: 2,
  spring: 3,
  potential: 6,
  velocity: 7,
  drag: 1,
  applied: 4,
  constraint: 0,
  normal: 0,
  friction: 1,
  tension: 6,
  remainder: -2,
};

export interface Sizes {
  /** The largest size of each force. */
  forces: number[];
  /** Of any force, and of m a. */
  largest: number;
  /** Of the forces laid tip to tail. */
  width: number;
}

export const sizeOf = (vector: number[]) => Math.hypot(...vector) || 0;

/** The tail of each vector when they are laid tip to tail, and then the last tip. */
export function cornersOf(vectors: number[][]): number[][] {
  const corners = [(vectors[0] ?? []).map(() => 0)];
  for (const vector of vectors) corners.push(vector.map((part, i) => part + (corners.at(-1)?.[i] ?? 0)));
  return corners;
}

function widen(sizes: Sizes, { forces, ma }: FreeBody): Sizes {
  const vectors = forces.map(({ vector }) => vector[0] ?? []);
  const corners = cornersOf(vectors.filter(sizeOf));
  const spans = corners.flatMap((a) => corners.map((b) => sizeOf(a.map((part, i) => part - (b[i] ?? 0)))));
  return {
    forces: vectors.map((vector, i) => Math.max(sizes.forces[i] ?? 0, sizeOf(vector))),
    largest: Math.max(sizes.largest, sizeOf(ma[0] ?? []), ...vectors.map(sizeOf)),
    width: spans.reduce((most, span) => Math.max(most, span), sizes.width),
  };
}

/** The forces that ever act. Each has the colour of its kind, or else the next that is free. */
function arrowsOf({ forces }: FreeBody, sizes: Sizes): Arrow[] {
  const acting = forces.filter((_, i) => sizes.forces[i]);
  const taken = new Set<number>();
  const arrows = acting.map(({ kind, label, at, vector }) => {
    let color = KIND_COLORS[kind];
    while (taken.has(color) && taken.size < PALETTE_SIZE) color = (color + 1) % PALETTE_SIZE;
    taken.add(color);
    return { label, color, at: at[0] ?? [], vector: vector[0] ?? [] };
  });
  return arrows.length > MOST_IDLE_ROWS ? arrows.filter(({ vector }) => sizeOf(vector)) : arrows;
}

export function createBodyState(player: Player) {
  const { engine, run, view, picture } = player;
  const chosen = computed(() => {
    const [motion, name] = [run.motion.value, view.get(FREE_BODY)];
    try {
      return motion && name !== undefined ? (engine.freeBody(motion, [], name).body ?? undefined) : undefined;
    } catch {
      // A link may name a body that the model no longer has.
      return undefined;
    }
  });
  const { now, summary, start } = follow(player, {
    read: (motion, t) => engine.freeBody(motion, [t], chosen.peek()),
    watch: () => chosen.value,
    empty: { forces: [], largest: 0, width: 0 } as Sizes,
    add: widen,
  });
  const arrows = computed(() =>
    now.value === null || now.value instanceof Error ? [] : arrowsOf(now.value, summary.value),
  );

  function drawOnStage() {
    const drawn = arrows.value.filter(({ at, vector }) => sizeOf(vector) && at.every(Number.isFinite));
    picture.setExtras({ arrows: drawn, longestArrow: summary.value.largest });
  }

  return {
    now,
    sizes: summary,
    arrows,
    start() {
      const stops = [start(), effect(drawOnStage)];
      return () => {
        for (const stop of stops) stop();
        picture.setExtras({ arrows: undefined, longestArrow: undefined });
      };
    },
  };
}

export type BodyState = ReturnType<typeof createBodyState>;
