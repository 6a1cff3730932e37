import type { SweepResult } from "../../../../src/package/analysis-types.ts";

/** The first, coarsest pass has at most this many cells. */
const FIRST_PASS = 64;

/** A sweep's cells, as they come in. Cell `j * x.length + i` has x[i] and y[j]. */
export class Grid {
  readonly x: Float64Array;
  readonly y: Float64Array | null;
  readonly values: Float64Array;
  /** By question, if any are asked. */
  readonly answers: Record<string, Float64Array> | null;
  readonly known: Uint8Array;
  readonly points = new Map<number, Float64Array>();
  readonly failures = new Map<number, string>();
  readonly doubts = new Map<number, string>();
  warnings: string[] = [];
  /** Every cell, from coarse to fine: each pass halves the spacing. */
  readonly order: number[] = [];
  count = 0;
  #stride = 1;

  constructor({ x, y, answers }: Pick<SweepResult, "x" | "y" | "answers">) {
    this.x = x;
    this.y = y;
    const [columns, rows] = [x.length, y?.length ?? 1];
    this.values = new Float64Array(columns * rows).fill(Number.NaN);
    this.answers =
      answers && Object.fromEntries(Object.keys(answers).map((name) => [name, this.values.slice()]));
    this.known = new Uint8Array(columns * rows);
    const limit = y ? FIRST_PASS : Math.sqrt(FIRST_PASS);
    while (Math.ceil(columns / this.#stride) * Math.ceil(rows / this.#stride) > limit) this.#stride *= 2;
    for (let stride = this.#stride; stride >= 1; stride /= 2) {
      for (let j = 0; j < rows; j += stride) {
        for (let i = 0; i < columns; i += stride) {
          if (stride === this.#stride || (i | j) & stride) this.order.push(j * columns + i);
        }
      }
    }
  }

  add(cells: number[], { values, answers, points, failures, doubts, warnings }: SweepResult) {
    for (const [i, cell] of cells.entries()) {
      this.values[cell] = values[i] as number;
      for (const [name, column] of Object.entries(this.answers ?? {}))
        column[cell] = answers?.[name]?.[i] as number;
      this.known[cell] = 1;
      if (points?.[i]) this.points.set(cell, points[i]);
    }
    for (const { cell, reason } of failures) this.failures.set(cell, reason);
    for (const { cell, reason } of doubts) this.doubts.set(cell, reason);
    this.warnings = warnings;
    this.count += cells.length;
  }

  /** The cell itself if it is known, else the one of the finest pass that covers it, else -1. */
  standIn(i: number, j: number): number {
    for (let stride = 1; stride <= this.#stride; stride *= 2) {
      const cell = (j & -stride) * this.x.length + (i & -stride);
      if (this.known[cell]) return cell;
    }
    return -1;
  }
}
