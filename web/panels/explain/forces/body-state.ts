import { computed, effect, signal } from "@preact/signals";
import type { ForceKind, FreeBody } from "../../../../src/package/force-types.ts";
import type { Arrow } from "../../../../src/package/stage-types.ts";
import { SHOW } from "../../../store/picture.ts";
import type { Player } from "../../../store/player.ts";
import { textOf, type ViewSetting } from "../../../store/view.ts";
import { follow } from "./follow.ts";

/** The name of the body whose forces are shown. */
export const FREE_BODY: ViewSetting<string | undefined> = { key: "freeBody", read: (raw) => textOf(raw) };

/** With more forces than this in a run, only those that act now are listed. */
const MOST_IDLE_ROWS = 6;
const PALETTE_SIZE = 8;
/** The scale leaves room for this many times the usual size. Higher peaks would make all else too small to read. */
const HEADROOM = 2;

export const KIND_COLORS: Record<ForceKind, number> = {
  weight: 2,
  spring: 3,
  potential: 6,
  velocity: 7,
  drag: 1,
  applied: 4,
  constraint: 0,
  contact: 0,
  normal: 0,
  friction: 1,
  tension: 6,
  remainder: -2,
};

export interface Sizes {
  /** Of any force, and of m a. */
  largest: number;
  /** Of the forces laid tip to tail. */
  width: number;
}

interface Survey {
  /** By force: whether it ever acts. */
  acting: boolean[];
  instants: Sizes[];
}

export const sizeOf = (vector: number[]) => Math.hypot(...vector) || 0;

/** The tail of each vector when they are laid tip to tail, and then the last tip. */
export function cornersOf(vectors: number[][]): number[][] {
  const corners = [(vectors[0] ?? []).map(() => 0)];
  for (const vector of vectors) corners.push(vector.map((part, i) => part + (corners.at(-1)?.[i] ?? 0)));
  return corners;
}

function widen({ acting, instants }: Survey, { forces, ma }: FreeBody): Survey {
  const vectors = forces.map(({ vector }) => vector[0] ?? []);
  const corners = cornersOf(vectors.filter(sizeOf));
  const spans = corners.flatMap((a) => corners.map((b) => sizeOf(a.map((part, i) => part - (b[i] ?? 0)))));
  const largest = Math.max(sizeOf(ma[0] ?? []), ...vectors.map(sizeOf));
  return {
    acting: vectors.map((vector, i) => acting[i] || sizeOf(vector) > 0),
    instants: [...instants, { largest, width: Math.max(...spans) }],
  };
}

function roomFor(instants: Sizes[]): Sizes {
  const room = (key: keyof Sizes) => {
    const sizes = instants
      .map((sizes) => sizes[key])
      .filter(Boolean)
      .sort((a, b) => a - b);
    // The upper quartile, as a motion that dies away is small for most of its time.
    return Math.min(sizes.at(-1) ?? 0, HEADROOM * (sizes[Math.floor(0.75 * sizes.length)] ?? 0));
  };
  return { largest: room("largest"), width: room("width") };
}

/** These kinds say less than the name that the model gives, such as "cord". */
const NAMED_ROW = /^(?:constraint|contact force) \((?!lambda\d)(.+)\)$/;

/** On the stage a force goes by one word or two, unless another goes by the same. */
function shortened(arrows: Arrow[]): Arrow[] {
  const kinds = arrows.map(({ label }) => NAMED_ROW.exec(label)?.[1] ?? label.split(/,| \(/)[0] ?? label);
  return arrows.map((arrow, i) => {
    const kind = kinds[i] ?? arrow.label;
    return kinds.indexOf(kind) === kinds.lastIndexOf(kind) ? { ...arrow, label: kind } : arrow;
  });
}

/** The forces that ever act. Each has the colour of its kind, or else the next that is free. */
function arrowsOf({ forces }: FreeBody, survey: Survey): Arrow[] {
  const acting = forces.filter((_, i) => survey.acting[i]);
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
  const { now, surveyed, summary, start } = follow(player, {
    read: (motion, t) => engine.freeBody(motion, [t], chosen.peek()),
    watch: () => chosen.value,
    empty: { acting: [], instants: [] } as Survey,
    add: widen,
  });
  const arrows = computed(() =>
    now.value === null || now.value instanceof Error ? [] : arrowsOf(now.value, summary.value),
  );

  const fitted = signal(false);
  const fixed = computed(() => roomFor(surveyed.value.instants));
  const sizes = computed(() =>
    fitted.value || fixed.value.largest === 0 ? roomFor(summary.value.instants.slice(-1)) : fixed.value,
  );

  function drawOnStage() {
    const drawn = arrows.value.filter(({ at, vector }) => sizeOf(vector) && at.every(Number.isFinite));
    // The scene's own force arrows have another scale.
    const show = drawn.length > 0 ? { ...view.get(SHOW), forces: false } : undefined;
    picture.setExtras({ arrows: shortened(drawn), longestArrow: sizes.value.largest, show });
  }

  return {
    now,
    sizes,
    fitted,
    arrows,
    start() {
      const stops = [start(), effect(drawOnStage)];
      return () => {
        for (const stop of stops) stop();
        picture.setExtras({ arrows: undefined, longestArrow: undefined, show: undefined });
      };
    },
  };
}

export type BodyState = ReturnType<typeof createBodyState>;
