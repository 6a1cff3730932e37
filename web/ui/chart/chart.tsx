import "./chart.css";
import { computed, effect, type ReadonlySignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useContext, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Magnification } from "../magnification.ts";
import { useSize } from "../use-size.ts";
import { type CanvasChart, createCanvasChart, type Drawing } from "./canvas-chart.ts";
import type { Figure } from "./figure.ts";
import { frameOf, scaledFrame } from "./frame.ts";

interface ChartProps {
  /** A change redraws the canvas, and renders nothing. */
  figure: ReadonlySignal<Figure | null>;
  /** What it shows, in words. */
  label: string;
  /** What lies over the chart, such as a cursor. */
  overlay?(drawing: ReadonlySignal<Drawing | null>): ComponentChildren;
}

/** A figure, as wide as its parent and `--plot-height` tall. */
export function Chart({ figure, label, overlay }: ChartProps) {
  const host = useRef<HTMLDivElement>(null);
  const size = useSize(host);
  const magnify = useContext(Magnification);
  const drawing = useMemo(
    () =>
      computed((): Drawing | null => {
        const box = size.value;
        if (!box || !figure.value) return null;
        const frame = frameOf(figure.value, box.width / magnify, box.height / magnify);
        return { figure: figure.value, frame: scaledFrame(frame, magnify), magnify };
      }),
    [figure, size, magnify],
  );

  useLayoutEffect(() => {
    const parent = host.current;
    if (!parent) return;
    let chart: CanvasChart | undefined;
    const stop = effect(() => {
      const next = drawing.value;
      if (!next) return;
      if (chart) chart.draw(next);
      else chart = createCanvasChart(parent, next);
    });
    return () => {
      stop();
      chart?.dispose();
    };
  }, [drawing]);

  return (
    <div class="plot-chart" role="img" aria-label={label}>
      <div class="plot-canvas" ref={host} />
      {overlay?.(drawing)}
    </div>
  );
}
