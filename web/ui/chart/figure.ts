import type { Palette } from "../../../src/package/stage-types.ts";

export interface Axis {
  /** With its unit. */
  label: string;
  /** Values that are not positive are gaps. */
  log?: boolean;
  /** By default the data's, with some room. */
  range?: [number, number];
  /** Names for the values 0, 1, 2 and so on, in place of numbered ticks. */
  names?: string[];
}

/** How a series looks. */
export interface Look {
  /** Any CSS colour. */
  color: string;
  /** Lengths of dashes and gaps, in CSS pixels. */
  dash?: number[];
  /** Dots in place of a line. */
  points?: boolean;
  /** Dots are squares, which are quicker, unless this is set. */
  round?: boolean;
  /** The width of the line or of a dot, in CSS pixels. */
  size?: number;
  /** Thinner and paler, and left out of the ranges where it would dwarf the others. */
  faint?: boolean;
}

/** A value that is not finite is a gap. */
export interface Series extends Look {
  name: string;
  x: ArrayLike<number>;
  y: ArrayLike<number>;
}

/** A place to notice: a ring at (x, y), or without `y` a rule across the plot. */
export interface Mark {
  x: number;
  y?: number;
  label?: string;
  color?: string;
}

/** Cells coloured from color-ramp.ts, under the series. */
export interface ColorMap {
  /** A pixel for each cell. */
  image: HTMLCanvasElement;
  /** Where the outer edges of its first and last columns lie, and those of its rows. */
  x: [number, number];
  y: [number, number];
  /** The legend of the ramp. */
  label: string;
  ticks: { share: number; text: string }[];
}

/** Everything that a chart shows, as plain data. */
export interface Figure {
  x: Axis;
  y: Axis;
  /** The same scale on both axes, so that a circle is round. */
  equal?: boolean;
  series: Series[];
  marks?: Mark[];
  map?: ColorMap;
  palette: Palette;
}
