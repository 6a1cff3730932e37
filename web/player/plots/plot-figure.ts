import type { MotionEvent } from "../../../src/package/types.ts";
import { colorOf } from "../../store/appearance.ts";
import type { KeptLook } from "../../store/kept.ts";
import type { Measured } from "../../store/player.ts";
import type { Figure, Look, Mark, Series } from "../../ui/chart/figure.ts";
import { headingOf, mixesUnits, type PlotLayout, type Variable } from "./plot-layout.ts";
import type { Samples } from "./sampling.ts";

const GHOST_LOOK = { dash: [4, 3], faint: true };
/** By a kept run's place. */
const KEPT_DASHES = [
  [7, 2],
  [1.5, 2],
  [6, 2, 1.5, 2],
  [2.5, 5],
];
/** Past this many, large dots would hide the curve. */
const MANY_POINTS = 300;

/** Takes the engine's value to the one that is shown. */
export function converter({ column, factor, change, size }: Variable, start: Map<string, number>) {
  const zero = change ? (start.get(column) ?? Number.NaN) : 0;
  return (value: number) => factor * (size ? Math.abs(value - zero) : value - zero);
}

export function valuesOf(variable: Variable, { columns, start }: Samples): Float64Array {
  const values = columns.get(variable.column) ?? new Float64Array();
  const asItIs = variable.factor === 1 && !variable.change && !variable.size;
  return asItIs ? values : values.map(converter(variable, start));
}

/** An exact zero has no place on a log axis, and an error at rounding level is zero again and again. */
function withoutZeros(series: Series): Series {
  const kept = (_: number, i: number) => series.y[i] !== 0;
  return {
    ...series,
    x: Float64Array.from(series.x).filter(kept),
    y: Float64Array.from(series.y).filter(kept),
  };
}

function seriesOf({ curves, againstTime, spec }: PlotLayout, samples: Samples): Series[] {
  const points = samples.sparse && !againstTime;
  const withUnits = mixesUnits(curves.map(({ y }) => y));
  return curves.map(({ x, y, ...look }) => {
    const text = look.glyph ? y.text : look.name;
    const name = withUnits ? headingOf({ ...y, text }) : text;
    const series = { ...look, name, points, x: valuesOf(x, samples), y: valuesOf(y, samples) };
    return spec.log ? withoutZeros(series) : series;
  });
}

/** Points take their curve's colour only where they must be told apart, as many would hide it. */
export const pointColor = ({ curves, palette }: PlotLayout, color: string) =>
  curves.length > 1 ? color : palette.ink;

function pointsOf(layout: PlotLayout, samples: Samples, measured?: Measured): Series[] {
  return layout.curves.flatMap(({ x, y, color }) => {
    const found = measured?.(x.column, y.column, samples);
    if (!found) return [];
    return {
      name: `${y.text}, measured`,
      color: pointColor(layout, color),
      points: true,
      size: found.x.length > MANY_POINTS ? 2 : 3,
      x: found.x.map(converter(x, samples.start)),
      y: found.y.map(converter(y, samples.start)),
    };
  });
}

/** A named event, a stick and a slip are labelled where they first happen. */
function rulesOf(events: MotionEvent[]): Mark[] {
  const labelled = new Set<string>();
  return events.map(({ t, kind, name }) => {
    const label = kind === "crossing" ? name : kind === "stick" || kind === "slip" ? kind : undefined;
    if (label === undefined || labelled.has(label)) return { x: t };
    labelled.add(label);
    return { x: t, label };
  });
}

/** Rules across a plot against time; otherwise rings on the first curve. */
function marksOf({ againstTime, curves: [curve] }: PlotLayout, samples: Samples): Mark[] {
  const { events, times } = samples;
  if (againstTime) return rulesOf(events);
  if (!curve || events.length === 0) return [];
  const [across, up] = [valuesOf(curve.x, samples), valuesOf(curve.y, samples)];
  let row = 0;
  return events.flatMap(({ t }) => {
    while ((times[row] ?? t) < t) row++;
    return times[row] === t ? [{ x: across[row] ?? Number.NaN, y: up[row] ?? Number.NaN }] : [];
  });
}

export interface KeptSamples {
  look: KeptLook;
  samples: Samples;
}

/** A run has its own colour where that is free. Where colours tell the curves apart, dashes tell the runs. */
export function keptLine({ curves, palette }: PlotLayout, { style, place, color }: KeptLook): Partial<Look> {
  if (style === "ghost") return GHOST_LOOK;
  const [own, dash] = [colorOf(palette, color), KEPT_DASHES[place]];
  if (curves.some((curve) => curve.color !== curves[0]?.color)) return { dash, faint: true };
  return own === curves[0]?.color ? { dash } : { color: own };
}

export function figureOf(
  layout: PlotLayout,
  samples: Samples,
  kept: KeptSamples[],
  measured?: Measured,
): Figure {
  const others = kept.flatMap(({ look, samples }) =>
    seriesOf(layout, samples).map((series) => ({
      ...series,
      ...keptLine(layout, look),
      name: `${series.name}, ${look.style === "ghost" ? "ghost" : look.label}`,
    })),
  );
  return {
    x: { label: layout.xLabel, range: layout.againstTime ? [samples.from, samples.to] : undefined },
    y: { label: layout.yLabel, log: layout.spec.log },
    equal: layout.spec.equal && !layout.againstTime,
    series: [...pointsOf(layout, samples, measured), ...others, ...seriesOf(layout, samples)],
    marks: marksOf(layout, samples),
    palette: layout.palette,
  };
}
