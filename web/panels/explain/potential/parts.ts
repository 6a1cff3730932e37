import type { PotentialAxis, PotentialResult } from "../../../../src/package/analysis-types.ts";
import type { Palette } from "../../../../src/package/stage-types.ts";
import type { Axis, Figure, Series } from "../../../ui/chart/figure.ts";
import type { Shown } from "../../analyse/kinds/shown.ts";
import type { Point } from "../../analyse/setting.ts";
import type { Path } from "./landscape.ts";

const TURN = 2 * Math.PI;

export interface Setting {
  result: PotentialResult;
  palette: Palette;
  show(axis: PotentialAxis): Shown;
  energy: Shown;
}

/** A figure, of which some parts follow the motion. */
export interface LiveFigure {
  title: string;
  draw(now: Path | null, orbit: Path | null): Figure;
  /** The start that a point of the figure stands for, in the engine's units and in words. */
  startFor(point: Point): { at: Point; start: { x: number; y?: number }; text: string };
}

export const colorsOf = ({ series, ink }: Palette) => ({
  potential: series[0] ?? ink,
  motion: series[1] ?? ink,
  kinetic: series[2] ?? ink,
});

export const axisFor = ([low, high]: [number, number], { label, factor }: Shown): Axis => ({
  label,
  range: [low * factor, high * factor],
});

/** An angle that has left the figure comes in again by whole turns. */
export function folded(value: number, { repeats, range: [low, high] }: PotentialAxis): number {
  if (!repeats || high - low < TURN || (value >= low && value <= high)) return value;
  return value - TURN * Math.round((value - (low + high) / 2) / TURN);
}

export function dots(points: Point[], color: string, size: number, name = ""): Series {
  const shown = points.filter(([x, y]) => Number.isFinite(x + y));
  return {
    name,
    color,
    size,
    points: true,
    round: true,
    x: shown.map(([x]) => x),
    y: shown.map(([, y]) => y),
  };
}

/** Dots for what is stable, and rings for the rest. */
export function equilibriumDots(
  all: { at: Point; stable: boolean }[],
  { ink, background }: Palette,
): Series[] {
  const places = (some: typeof all) => some.map(({ at }) => at);
  return [dots(places(all), ink, 8), dots(places(all.filter(({ stable }) => !stable)), background, 5)];
}

export const movingDot = (at: Point, palette: Palette): Series[] => [
  dots([at], palette.background, 14),
  dots([at], colorsOf(palette).motion, 11),
];

/** Many lines as one series, with gaps between them. */
export function joined(lines: Point[][]): Pick<Series, "x" | "y"> {
  const along = (axis: 0 | 1) => lines.flatMap((line) => [...line.map((point) => point[axis]), Number.NaN]);
  return { x: along(0), y: along(1) };
}

export interface Plane {
  x: PotentialAxis;
  y: PotentialAxis;
}

/** Takes the engine's values to a figure of two axes. */
export function planeFor(plane: Plane, { show }: Setting) {
  const [x, y] = [show(plane.x), show(plane.y)];
  const place = (path: Path, i: number): Point => [
    folded(path.x[i] as number, plane.x) * x.factor,
    folded(path.y[i] as number, plane.y) * y.factor,
  ];

  /** Up to a time. It is cut where an angle comes in again. */
  function trail(path: Path | null, until: number): Pick<Series, "x" | "y"> {
    const lines: Point[][] = [];
    const hasJumped = (axis: "x" | "y", i: number) => {
      const shift = (at: number) => folded(path?.[axis][at] ?? 0, plane[axis]) - (path?.[axis][at] ?? 0);
      return Math.abs(shift(i) - shift(i - 1)) > 1;
    };
    for (let i = 0; path && (path.t[i] as number) <= until; i++) {
      if (i === 0 || hasJumped("x", i) || hasJumped("y", i)) lines.push([]);
      lines.at(-1)?.push(place(path, i));
    }
    return joined(lines);
  }

  function startFor(at: Point) {
    const start = { x: at[0] / x.factor, y: at[1] / y.factor };
    return { at, start, text: `${x.text} = ${x.format(start.x, 3)}, ${y.text} = ${y.format(start.y, 3)}` };
  }

  return {
    axes: { x: axisFor(plane.x.range, x), y: axisFor(plane.y.range, y) },
    scaled: (across: number, up: number): Point => [across * x.factor, up * y.factor],
    here: (now: Path | null): Point => (now ? place(now, 0) : [Number.NaN, Number.NaN]),
    trail,
    startFor,
  };
}
