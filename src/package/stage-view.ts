import type { Stage as NativeStage } from "#engine";
import { unwrap } from "./errors.ts";
import { nativeMotion } from "./motion.ts";
import type { Companion, DrawOptions, ReferenceFrame } from "./stage-types.ts";
import type { Motion } from "./types.ts";

export interface Size {
  /** In CSS pixels. */
  width: number;
  height: number;
  pixelRatio: number;
}

const GHOST = -2;
/** In the order of the engine's RunRole. */
const ROLES: Companion["style"][] = ["twin", "ghost", "kept"];
const MAX_COMPANIONS = 100;

// The engine keeps a motion's samples under a number, since a freed motion's address may be used again.
const ids = new WeakMap<Motion, number>();
let lastId = 0;

function idOf(motion: Motion): number {
  const id = ids.get(motion) ?? ++lastId;
  ids.set(motion, id);
  return id;
}

/** A view often comes from a link, so a value that is no number counts as left out. */
function within(value: unknown, low: number, high: number, otherwise: number): number {
  return typeof value === "number" && !Number.isNaN(value) ? Math.min(Math.max(value, low), high) : otherwise;
}

/** The size on which the engine draws: a magnified picture is a smaller one on a denser screen. */
export function magnified(size: Size, { magnify }: DrawOptions): Size {
  const factor = within(magnify, 0.25, 8, 1);
  return { width: size.width / factor, height: size.height / factor, pixelRatio: size.pixelRatio * factor };
}

export function flatFrame(frame?: ReferenceFrame) {
  const text = (value: unknown) => String(value ?? "").trim();
  return { origin: text(frame?.origin), angle: text(frame?.angle), axis: text(frame?.axis) };
}

const inSpace = (parts: number[]) => [0, 1, 2].map((axis) => Number(parts[axis] ?? 0));

function flatView({
  theme,
  camera,
  show,
  trailTime,
  highlight,
  handle,
  arrows,
  arrowScale,
  longestArrow,
}: DrawOptions) {
  const offset = (value: unknown) => within(value, -1e6, 1e6, 0);
  const follow = camera?.follow;
  return {
    dark: theme === "dark",
    zoom: within(camera?.zoom, 1e-3, 1e6, 1),
    panX: offset(camera?.pan?.[0]),
    panY: offset(camera?.pan?.[1]),
    orbitX: offset(camera?.orbit?.[0]),
    orbitY: offset(camera?.orbit?.[1]),
    follow: follow === null ? "" : follow,
    show: { ...show, trails: show?.trails ?? true, labels: show?.labels ?? true },
    trailTime: within(trailTime, 0, 1e100, 0),
    highlight: String(highlight ?? ""),
    handle: String(handle ?? ""),
    arrows: (arrows ?? []).map(({ at, vector, label, color }) => ({
      at: inSpace(at),
      vector: inSpace(vector),
      label: String(label ?? ""),
      color: within(color, GHOST, 1e6, -1),
    })),
    arrowScale: within(arrowScale, 0, Number.MAX_VALUE, 0),
    longestArrow: within(longestArrow, 0, Number.MAX_VALUE, 0),
  };
}

/** Has the engine turn the motions into triangles, ready to paint. */
export function compose(
  stage: NativeStage,
  motion: Motion,
  t: number,
  options: DrawOptions & Size & { holdFraming?: boolean },
): void {
  const { companions = [], label, frame, width, height, pixelRatio, holdFraming } = options;
  if (Number.isNaN(t)) throw new RangeError("The time to draw is not a number.");
  if (companions.length > MAX_COMPANIONS)
    throw new RangeError(`At most ${MAX_COMPANIONS} companions are drawn.`);
  const subject: Companion = { motion, style: "twin", color: 0, label };
  const cast = [subject, ...companions].map((actor, index) => ({
    native: nativeMotion(actor.motion),
    id: idOf(actor.motion),
    role: Math.max(0, ROLES.indexOf(actor.style)),
    label: String(actor.label ?? ""),
    color: actor.style === "ghost" ? GHOST : within(actor.color, GHOST, 1e6, index),
  }));
  const view = { ...flatView(options), frame: flatFrame(frame), width, height, pixelRatio, holdFraming };
  for (const actor of cast) unwrap(stage.cast(actor.native, actor));
  unwrap(stage.compose(t, view));
}
