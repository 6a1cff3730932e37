import { computed, effect } from "@preact/signals";
import { render } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { Stage } from "../../../../src/package/stage-types.ts";
import { usePlayer } from "../../../player/context.tsx";
import { colorOf } from "../../../store/appearance.ts";
import type { Player } from "../../../store/player.ts";
import { stableComputed } from "../../../store/stable.ts";
import { colorsOf } from "./looks.ts";
import type { Study } from "./study.ts";

/** In pixels: any distance shows the stage's scale. */
const PROBE = 100;

/** Pixels of track for each handle. With fewer they would hide it. */
const HANDLE_ROOM = 18;

/** From the scene to the stage's pixels, as it was last drawn. */
function projectionOf(stage: Stage, body: string) {
  const [near, far] = [0, PROBE].map((place) => stage.dragTarget(body, place, place)?.rows);
  if (!near || !far) return null;
  return (point: number[]) =>
    near.map(({ direction, value }, axis) => {
      const along = direction.reduce((sum, part, i) => sum + part * (point[i] ?? 0), 0);
      return (PROBE * (along - value)) / ((far[axis]?.value ?? 0) - value);
    });
}

function lengthOf(points: number[][]): number {
  const steps = points.map((point, i) => Math.hypot(...point.map((x, k) => x - (points[i - 1]?.[k] ?? x))));
  return steps.reduce((sum, step) => sum + step, 0);
}

/** The body that goes furthest. With one degree of freedom every path has the same track, so there is none. */
function mainBody({ picture }: Player, { paths }: Study) {
  if (paths.freedoms < 2) return undefined;
  const bodies = (picture.scene.value?.bodies ?? []).flatMap((body) => {
    const track = paths.track({}, body.name);
    return track ? [{ ...body, length: lengthOf(track.truth) }] : [];
  });
  return bodies.sort((a, b) => b.length - a.length)[0];
}

function gripOn(player: Player, study: Study, body: string, handle: number, layer: HTMLElement) {
  return {
    onPointerDown(event: PointerEvent) {
      if (event.button !== 0) return;
      event.stopPropagation();
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      player.picture.stage.peek()?.holdFraming(true);
      study.grip.value = `trial drag ${event.timeStamp}`;
    },
    onPointerMove({ clientX, clientY }: PointerEvent) {
      const gesture = study.grip.peek();
      const { left, top } = layer.getBoundingClientRect();
      const target = gesture && player.picture.stage.peek()?.dragTarget(body, clientX - left, clientY - top);
      const path = target && study.paths.pullBody(study.shown.peek(), handle, target);
      if (path) study.move(path, gesture);
    },
    onLostPointerCapture() {
      player.picture.stage.peek()?.holdFraming(false);
      study.grip.value = undefined;
    },
  };
}

function layOver(player: Player, study: Study): () => void {
  const { picture } = player;
  const layer = Object.assign(document.createElement("div"), {
    className: "action-stage",
    ariaHidden: "true",
  });
  const body = stableComputed(() => mainBody(player, study));
  const track = computed(() => body.value && study.paths.track(study.shown.value, body.value.name));
  const stop = effect(() => {
    const { element } = picture.drawn.value;
    const [stage, main] = [picture.stage.value, body.value];
    // A frame that moves has no one place on the stage for a point of the scene.
    const project = stage && main && !picture.options.peek().frame && projectionOf(stage, main.name);
    if (!element || !project || !track.value) return render(null, layer);
    if (layer.parentElement !== element) element.append(layer);
    const { palette, trial } = colorsOf(player);
    const drawn = (points: number[][]) => points.map(project).filter((point) => point.every(Number.isFinite));
    const truth = drawn(track.value.truth);
    const { handles } = track.value;
    const hasRoom = lengthOf(truth) >= HANDLE_ROOM * handles.length;
    render(
      <>
        <svg class="action-overlay" aria-hidden="true">
          <polyline points={truth.join(" ")} stroke={colorOf(palette, main.color)} />
          <polyline points={drawn(track.value.trial).join(" ")} stroke={trial} />
          <path class="action-ends" d={`M${truth[0]}h0M${truth.at(-1)}h0`} />
        </svg>
        {hasRoom &&
          drawn(handles).map(([left, top], handle) => (
            <div
              key={handle}
              class="action-handle"
              style={{ left: `${left}px`, top: `${top}px`, color: trial }}
              {...gripOn(player, study, main.name, handle, layer)}
            />
          ))}
      </>,
      layer,
    );
  });
  return () => {
    stop();
    render(null, layer);
    layer.remove();
  };
}

/** One body's whole track on both paths, over the stage, with handles. Those of the plot serve the keyboard. */
export function StageTracks({ study }: { study: Study }) {
  const player = usePlayer();
  useLayoutEffect(() => layOver(player, study), [player, study]);
  return null;
}
