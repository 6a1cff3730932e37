import { type ReadonlySignal, useComputed, useSignal } from "@preact/signals";
import { useId, useRef } from "preact/hooks";
import type { Scenario } from "../../../../src/package/types.ts";
import { usePlayer } from "../../../player/context.tsx";
import { errorOf } from "../../../store/errors.ts";
import type { Drawing } from "../../../ui/chart/canvas-chart.ts";
import { Chart } from "../../../ui/chart/chart.tsx";
import type { Axis, Figure } from "../../../ui/chart/figure.ts";
import { type Frame, pixelX, pixelY } from "../../../ui/chart/frame.ts";
import type { Scale } from "../../../ui/chart/scale.ts";
import { ErrorText } from "../../../ui/error-text.tsx";
import type { Report } from "../analysis.ts";
import type { Point } from "../setting.ts";

type Drawn = ReadonlySignal<Drawing | null>;

const ARROWS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
};
const CENTRE: Point = [0.5, 0.5];
const LONG_STEP = 10;

function valueAt({ extent: [min, max] }: Scale, { log }: Axis, share: number): number {
  const along = min + share * (max - min);
  return log ? 10 ** along : along;
}

/** A ring at a point, or a rule where it has only one coordinate. */
function markerStyle(frame: Frame, [x, y]: Point) {
  const [left, top] = [pixelX(frame, x), pixelY(frame, y)];
  if (left < frame.left || left > frame.left + frame.width || [left, top].every(Number.isNaN))
    return "display: none";
  if (Number.isNaN(top)) return `translate: ${left}px ${frame.top}px; height: ${frame.height}px`;
  if (Number.isNaN(left)) return `translate: ${frame.left}px ${top}px; width: ${frame.width}px`;
  return `translate: ${left - 6}px ${top - 6}px; width: 12px; height: 12px; border-radius: 50%`;
}

function Marker({ drawing, at, name }: { drawing: Drawn; at: Point; name: string }) {
  return drawing.value && <span class={`lab-marker ${name}`} style={markerStyle(drawing.value.frame, at)} />;
}

function TimeRule({ drawing }: { drawing: Drawn }) {
  const { clock } = usePlayer();
  const style = useComputed(() =>
    drawing.value ? markerStyle(drawing.value.frame, [clock.time.value, Number.NaN]) : "",
  );
  return <span class="lab-marker" style={style} />;
}

interface PickableChartProps {
  report: Pick<Report, "figure" | "picker" | "timed">;
  figure: ReadonlySignal<Figure | null>;
  title: string;
}

/** The report's chart. Where it has a picker, the pointer or the arrow keys move a cursor, and a click or Enter plays. */
export function PickableChart({
  report: { picker, timed, figure: plain },
  figure,
  title,
}: PickableChartProps) {
  const drawn = useRef<Drawn>(null);
  /** In shares of the plot's area, from its lower left corner. */
  const cursor = useSignal<Point | null>(null);
  const { physics } = usePlayer().run;
  /** It is marked for as long as its run is on the stage, and the axes are the same. */
  const played = useSignal<{ at: Point; run: Scenario; axes: string } | null>(null);
  const axes = `${plain.y.label} against ${plain.x.label}`;
  const refusal = useSignal<Error | null>(null);
  const readoutId = useId();

  function targetAt(shares: Point | null) {
    const frame = drawn.current?.peek()?.frame;
    if (!shares || !frame) return undefined;
    return picker?.targetAt([valueAt(frame.x, plain.x, shares[0]), valueAt(frame.y, plain.y, shares[1])]);
  }

  function moveTo(shares: Point | null) {
    cursor.value = shares;
    refusal.value = null;
  }

  function pointAt(event: MouseEvent) {
    const frame = drawn.current?.peek()?.frame;
    if (!frame) return;
    const box = (event.currentTarget as HTMLElement).getBoundingClientRect();
    const x = (event.clientX - box.left - frame.left) / frame.width;
    const y = 1 - (event.clientY - box.top - frame.top) / frame.height;
    moveTo(x >= 0 && x <= 1 && y >= 0 && y <= 1 ? [x, y] : null);
  }

  function play() {
    const target = targetAt(cursor.peek());
    if (!target) return;
    refusal.value = errorOf(target.play);
    if (!refusal.peek()) played.value = { at: target.at, run: physics.peek(), axes };
  }

  function onKeyDown(event: KeyboardEvent) {
    const arrow = ARROWS[event.key];
    if (!picker || (!arrow && event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    const along = (axis: 0 | 1) => {
      const steps = picker.steps[axis];
      const share = (cursor.peek() ?? CENTRE)[axis];
      if (!steps) return share;
      // From the middle of one step to the middle of another, so that none is skipped.
      const step = Math.floor(share * steps) + (arrow?.[axis] ?? 0) * (event.shiftKey ? LONG_STEP : 1);
      return (Math.max(0, Math.min(step, Math.floor(steps) - 1)) + 0.5) / steps;
    };
    if (arrow || !cursor.peek()) moveTo([along(0), along(1)]);
    if (!arrow) play();
  }

  const target = targetAt(cursor.value);
  const marked = played.value?.run === physics.value && played.value.axes === axes && played.value.at;
  const chart = (
    <Chart
      figure={figure}
      label={`${title}: ${axes}`}
      overlay={(drawing) => {
        drawn.current = drawing;
        return (
          <>
            {timed && <TimeRule drawing={drawing} />}
            {marked && <Marker drawing={drawing} at={marked} name="lab-played" />}
            {target && <Marker drawing={drawing} at={target.at} name="lab-cursor" />}
          </>
        );
      }}
    />
  );
  if (!picker) return <div class="lab-chart">{chart}</div>;
  return (
    <>
      <div
        class="lab-chart"
        role="application"
        aria-label={`${title}: choose where to ${picker.action}`}
        aria-describedby={readoutId}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the arrow keys move its cursor
        tabIndex={0}
        onPointerMove={(event) => event.pointerType !== "touch" && pointAt(event)}
        onPointerLeave={({ pointerType }) => pointerType === "mouse" && moveTo(null)}
        onClick={(event) => {
          pointAt(event);
          play();
        }}
        onKeyDown={onKeyDown}
        onBlur={() => moveTo(null)}
      >
        {chart}
      </div>
      <p class="lab-readout" id={readoutId} aria-live="polite">
        {refusal.value ? (
          <ErrorText error={refusal.value} brief />
        ) : (
          (target?.text ?? `Click to ${picker.action}, or use the arrow keys and Enter.`)
        )}
      </p>
    </>
  );
}
