import "./legend.css";
import { computed, effect, type ReadonlySignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Figure } from "../../ui/chart/figure.ts";
import { boundsOf } from "../../ui/chart/scale.ts";
import { Swatch } from "../../ui/chart/swatch.tsx";
import { MathSymbol } from "../../ui/math-symbol.tsx";
import { formatReading } from "../../ui/numbers.ts";
import { usePlayer } from "../context.tsx";
import { keptLine, pointColor } from "./plot-figure.ts";
import { mixesUnits, type PlotLayout } from "./plot-layout.ts";
import type { PlotStore } from "./plot-store.ts";

interface LegendProps {
  store: PlotStore;
  layout: PlotLayout;
  figure: ReadonlySignal<Figure | null>;
}

/** A curve that is this much smaller than its neighbours is rounding, and reads as zero. */
const NEGLIGIBLE = 1e-12;

/** Each curve's size along an axis, which sets the decimals of its reading. */
function sizesOf(figure: Figure | null, axis: "x" | "y", curves: number): number[] {
  // Measured points and kept runs come first, so that they lie under the curves.
  const lists =
    figure?.series
      .filter(({ faint }) => !faint)
      .slice(-curves)
      .map((series) => series[axis]) ?? [];
  const sizes = lists.map((list) => Math.max(...(boundsOf({ label: "" }, [list]) ?? [0]).map(Math.abs)));
  const largest = Math.max(0, ...sizes);
  return sizes.map((size) => (size > NEGLIGIBLE * largest ? size : largest));
}

/** What is read out: each curve's y, and then each x that is not the time. */
function readingsOf({ curves }: PlotLayout) {
  const along = (axis: "x" | "y") => curves.map((curve, index) => ({ axis, index, variable: curve[axis] }));
  const across = along("x").filter(
    ({ variable: { column }, index }) =>
      column !== "t" && curves.findIndex(({ x }) => x.column === column) === index,
  );
  return [...along("y"), ...across];
}

/** Each curve's name, and its values at the time on screen. */
export function Legend({ store, layout, figure }: LegendProps) {
  const { kept, run, clock, measured } = usePlayer();
  const list = useRef<HTMLUListElement>(null);

  useLayoutEffect(() => {
    const cells = [...(list.current?.querySelectorAll(".legend-value") ?? [])];
    const texts = cells.map((cell) => cell.appendChild(new Text()));
    const along = (axis: "x" | "y") => sizesOf(figure.value, axis, layout.curves.length);
    const sizes = computed(() => ({ x: along("x"), y: along("y") }));
    const readings = readingsOf(layout);
    const stop = effect(() => {
      for (const [i, { axis, index, variable }] of readings.entries()) {
        const value = store.now.value(variable);
        const reading = formatReading(value, variable.size ? value : (sizes.value[axis][index] ?? 0));
        const text = texts[i];
        if (text && text.data !== reading) text.data = reading;
      }
    });
    return () => {
      stop();
      for (const text of texts) text.remove();
    };
  }, [store, layout, figure]);

  const pointed = layout.curves.find(({ x, y }) => measured.value?.(x.column, y.column, clock.shown.peek()));
  const withUnits = mixesUnits(layout.curves.map(({ y }) => y));
  const across = readingsOf(layout).slice(layout.curves.length);
  return (
    <ul class="legend" ref={list}>
      {layout.curves.map(({ name, glyph, y, color, dash }, i) => (
        <li key={i} data-column={y.change ? undefined : y.column}>
          <Swatch color={color} dash={dash} />
          <MathSymbol name={name} glyph={glyph} />
          <span class="legend-value" />
          {withUnits && <span class="legend-unit">{y.unit}</span>}
        </li>
      ))}
      {across.map(({ variable: { column, text } }) => {
        const { glyph } = run.quantity(column);
        return (
          <li key={column} data-across={column}>
            at <MathSymbol name={glyph ? column : text} glyph={glyph} />
            <span class="legend-value" />
          </li>
        );
      })}
      {pointed && (
        <li class="legend-ghost">
          <Swatch color={pointColor(layout, pointed.color)} points />
          measured
        </li>
      )}
      {kept.looks.value.map((look) => (
        <li key={`run ${look.place}`} class="legend-ghost">
          <Swatch color={layout.palette.ink} {...keptLine(layout, look)} />
          {look.label}
        </li>
      ))}
    </ul>
  );
}
