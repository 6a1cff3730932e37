import type { SweepOptions } from "../../../../src/package/analysis-types.ts";
import type { Palette } from "../../../../src/package/stage-types.ts";
import { colorOf } from "../../../store/appearance.ts";
import { rampAt } from "../../../ui/chart/color-ramp.ts";
import type { Axis, Figure, Series } from "../../../ui/chart/figure.ts";
import { boundsOf, scaleOf } from "../../../ui/chart/scale.ts";
import type { Grid } from "../work/grid.ts";
import type { Shown } from "./shown.ts";
import { type Curve, curveSeries } from "./sweep-questions.ts";

export interface Sweep {
  grid: Grid;
  request: SweepOptions;
  palette: Palette;
  across: Shown;
  up?: Shown;
  measured: Shown;
  /** The questions on show; none with a measure. */
  curves: Curve[];
}

/** Neither is on the ramp. */
const FAILED = [226, 61, 61];
const NO_VALUE = [150, 155, 163];
const css = (color: number[]) => `rgb(${color})`;

/** Reaches half a cell past the first and last values. `edges` keeps their order. */
function axisOf(values: Float64Array, shown: Shown, log = false) {
  const [first, last] = [(values[0] as number) * shown.factor, (values.at(-1) as number) * shown.factor];
  const at = (share: number) => (log ? first * (last / first) ** share : first + share * (last - first));
  const half = 0.5 / (values.length - 1);
  const edges: [number, number] = [at(-half), at(1 + half)];
  const axis: Axis = { label: shown.label, log, range: [Math.min(...edges), Math.max(...edges)] };
  return { axis, edges };
}

function sectionPoints({ grid, across, measured }: Sweep) {
  const lists = [...grid.points];
  const x = lists.flatMap(([cell, { length }]) => Array<number>(length).fill(grid.x[cell] as number));
  return { x: across.scale(x), y: measured.scale(lists.flatMap(([, points]) => [...points])) };
}

/** A curve through the values so far, or a bifurcation diagram. */
export function lineFigure(sweep: Sweep): Figure {
  const { grid, request, palette, across, measured, curves } = sweep;
  const known = (values: Float64Array) => values.filter((_, cell) => grid.known[cell]);
  const look = { name: "", color: colorOf(palette, 0) };
  const curve = { ...look, x: across.scale(known(grid.x)), y: measured.scale(known(grid.values)) };
  const series: Series[] =
    curves.length > 0
      ? curveSeries(curves, grid, across, palette)
      : grid.points.size > 0
        ? [{ ...look, ...sectionPoints(sweep), points: true, size: grid.x.length > 150 ? 1.3 : 2 }]
        : [curve, { ...curve, points: true, size: grid.x.length > 150 ? 1 : 3 }];
  if (grid.failures.size > 0) series.push({ name: "failed", x: [], y: [], color: css(FAILED) });
  return {
    palette,
    x: axisOf(grid.x, across, request.x.log).axis,
    y: { label: measured.label },
    series,
    marks: [...grid.failures.keys()].map((cell) => ({
      x: (grid.x[cell] as number) * across.factor,
      color: css(FAILED),
    })),
  };
}

/** A pixel for each cell. Cells still to come take a coarser pass's colour. */
function paintCells(grid: Grid, colorOfCell: (cell: number) => number[]): HTMLCanvasElement {
  const [width, height] = [grid.x.length, grid.y?.length ?? 1];
  const image = new ImageData(width, height);
  for (let j = 0; j < height; j++) {
    for (let i = 0; i < width; i++) {
      const cell = grid.standIn(i, j);
      if (cell < 0) continue;
      const pixel = 4 * (j * width + i);
      image.data.set(colorOfCell(cell), pixel);
      image.data[pixel + 3] = 255;
    }
  }
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.putImageData(image, 0, 0);
  return canvas;
}

export function mapFigure(
  { grid, request, palette, across, up, measured, curves }: Sweep,
  log: boolean,
): Figure {
  const values = measured.scale(curves[0]?.values ?? grid.values);
  const colorAxis = { label: measured.label, log };
  const [low, high] = boundsOf(colorAxis, [values]) ?? [0, 1];
  // Differences that are only rounding get one colour.
  const room = high - low > 1e-9 * Math.abs(high) ? 0 : 0.1 * Math.abs(high) || 1;
  const scale = scaleOf(colorAxis, [low - room, high + room], 6);
  const keys = new Map<string, number[]>();
  const keyed = (name: string, color: number[]) => keys.set(name, color) && color;
  const image = paintCells(grid, (cell) => {
    const value = values[cell] as number;
    if (grid.failures.has(cell)) return keyed("failed", FAILED);
    if (Number.isNaN(value)) return keyed(request.measure?.kind === "event" ? "never" : "no value", NO_VALUE);
    return rampAt(scale.share(value));
  });
  const x = axisOf(grid.x, across, request.x.log);
  const y = axisOf(grid.y as Float64Array, up as Shown, request.y?.log);
  return {
    palette,
    x: x.axis,
    y: y.axis,
    map: { image, x: x.edges, y: y.edges, label: measured.label, ticks: scale.ticks },
    series: [...keys].map(([name, color]) => ({ name, x: [], y: [], points: true, color: css(color) })),
  };
}
