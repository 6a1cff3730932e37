export interface DataColumn {
  /** As written. A table without a header has `column 1` and so on. */
  header: string;
  /** The header without its unit. */
  name: string;
  /** From the header, a row of units, or the cells if they all give the same. Empty if there is none. */
  unit: string;
  /** As written, less the spaces around them. */
  cells: string[];
}

export interface DataTable {
  columns: DataColumn[];
  /** Each row's line in the file, from 1. */
  lines: number[];
  /** What was skipped or assumed. */
  notes: string[];
  /** What stood between the cells: a space for any run of spaces, and empty for a single column. */
  separator?: string;
}
