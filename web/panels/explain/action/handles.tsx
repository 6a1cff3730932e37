import type { ReadonlySignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import { usePlayer } from "../../../player/context.tsx";
import type { Drawing } from "../../../ui/chart/canvas-chart.ts";
import { pixelX, pixelY } from "../../../ui/chart/frame.ts";
import { formatNumber } from "../../../ui/numbers.ts";
import { shownAs } from "./looks.ts";
import type { Study } from "./study.ts";

/** In shares of the axis. */
const KEY_STEPS: Record<string, number> = {
  ArrowUp: 0.02,
  ArrowRight: 0.02,
  ArrowDown: -0.02,
  ArrowLeft: -0.02,
  PageUp: 0.1,
  PageDown: -0.1,
};

interface HandleProps {
  study: Study;
  drawing: Drawing;
  index: number;
}

function Handle({ study, drawing: { frame, figure }, index }: HandleProps) {
  const name = study.coordinate.value;
  const { factor, unit } = shownAs(usePlayer(), name);
  const { handles, offsets } = study.trial.value;
  const t = handles.t[index] ?? 0;
  const truth = handles.truth[name]?.[index] ?? 0;
  const offset = offsets[name]?.[index] ?? 0;
  const value = factor * (truth + (Number.isNaN(offset) ? 0 : offset));
  const [low, high] = frame.y.extent;
  const pressed = useRef({ y: 0, value });

  function pullTo(wanted: number, gesture: string) {
    const within = Math.min(Math.max(wanted, low), high);
    study.move(study.paths.pull(study.shown.peek(), name, index, within / factor - truth), gesture);
  }

  function press(event: PointerEvent) {
    if (event.button !== 0) return;
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    pressed.current = { y: event.clientY, value };
    study.grip.value = `trial drag ${event.timeStamp}`;
  }

  function drag({ clientY }: PointerEvent) {
    const gesture = study.grip.peek();
    const rise = (pressed.current.y - clientY) / frame.height;
    if (gesture) pullTo(pressed.current.value + rise * (high - low), gesture);
  }

  function release() {
    study.grip.value = undefined;
  }

  function step(event: KeyboardEvent) {
    const share = KEY_STEPS[event.key];
    if (!share && event.key !== "Home") return;
    event.preventDefault();
    event.stopPropagation();
    pullTo(share ? value + share * (high - low) : factor * truth, `trial key ${name} ${index}`);
  }

  return (
    <div
      class="action-handle"
      role="slider"
      tabIndex={0}
      aria-label={`Trial ${name} at t = ${formatNumber(t, 3)}`}
      aria-orientation="vertical"
      aria-valuemin={low}
      aria-valuemax={high}
      aria-valuenow={value}
      aria-valuetext={`${formatNumber(value)} ${unit}`}
      style={{
        left: `${pixelX(frame, t)}px`,
        top: `${pixelY(frame, value)}px`,
        color: figure.series[1]?.color,
      }}
      onPointerDown={press}
      onPointerMove={drag}
      onLostPointerCapture={release}
      onKeyDown={step}
    />
  );
}

export function Handles({ study, drawing }: { study: Study; drawing: ReadonlySignal<Drawing | null> }) {
  const drawn = drawing.value;
  if (!drawn) return null;
  return (
    <>
      {study.trial.value.handles.t.map((_, index) => (
        <Handle key={index} study={study} drawing={drawn} index={index} />
      ))}
    </>
  );
}
