import type { DataTable } from "./table-types.ts";

export interface HomeworkOptions {
  /** A class list. A column named like a parameter or start value sets it for that row. */
  table?: string | Uint8Array | DataTable;
  /** The number of rows, in place of a class list. */
  count?: number;
  /** Values to draw for each row, as `NAME=FROM:TO` or `NAME=FROM:TO:STEP`, with or without a unit. */
  vary?: string[];
  /** 1 by default. One seed draws the same values on every machine. */
  seed?: number;
  /** Names of the scenario's answers; by default those of its `view.ask`, or all. */
  ask?: string[];
  /** The share by which a student's answer may be off; by default that of `view.ask`, or 0.02. */
  tolerance?: number;
  /** The page's address. Without it a link starts at its `#`. */
  site?: string;
  /** Whether the links open the compact player. */
  embed?: boolean;
}

export interface RowProblem {
  /** From 0. */
  row: number;
  /** `refused`: a bad value, so no link. `stopped`: the run failed. `warning`: any other, as an answer with no value. */
  kind: "refused" | "stopped" | "warning";
  message: string;
}

export interface HomeworkResult {
  /** The table's own, the drawn values, each answer (NaN for none), `link`, and `note` if any row has a problem. */
  columns: Record<string, (string | number)[]>;
  /** Each answer's unit. */
  units: Record<string, string>;
  /** The parameters and start values that the rows set. */
  sets: string[];
  problems: RowProblem[];
  /** Of the table as a whole, such as the lines that were skipped. */
  warnings: string[];
}
