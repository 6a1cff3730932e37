import { refuse } from "./arguments.ts";
import { isMissing, type Mark, numberSpelt, otherMark, type Spelling, spellingOf } from "./table-cells.ts";
import type { DataColumn, DataTable } from "./table-types.ts";

export const quoted = (text: string) => `"${text.length > 40 ? `${text.slice(0, 40)}…` : text}"`;

/** The decimal marks that cells show beyond doubt, and those shown by cells that also mark thousands. */
function marksIn(columns: DataColumn[]) {
  const shown = { plain: new Set<Mark>(), grouped: new Set<Mark>() };
  for (const { cells } of columns) {
    for (const cell of cells) {
      const { decimal, grouped } = spellingOf(cell) ?? {};
      if (decimal) shown[grouped ? "grouped" : "plain"].add(decimal);
    }
  }
  return { ...shown, has: (mark: Mark) => shown.plain.has(mark) || shown.grouped.has(mark) };
}

/** The decimal mark of a cell such as 1,234, by its column and then by its table. Null if they leave it open. */
function settle(mark: Mark, table: DataTable, column: DataColumn): Mark | null {
  const other = otherMark(mark);
  // The usual table has no comma and no thousands, which is quick to see.
  const isPlain = ({ cells }: DataColumn) => !cells.some((cell) => /[^\d.e+-]|\..*\./i.test(cell));
  if (mark === "." && table.separator !== ";" && table.columns.every(isPlain)) return mark;
  const own = marksIn([column]);
  if (own.grouped.has(other)) return own.has(mark) ? null : other;
  if (own.has(mark)) return mark;
  if (own.has(other)) return null;
  const all = marksIn(table.columns);
  if (all.has(other)) return null;
  // Semicolons are the separator of countries that write a thousand as 1.000.
  return all.has(mark) || (mark === "." && table.separator !== ";") ? mark : null;
}

/** Reads a column's spellings as numbers. It throws for one that could be two numbers. */
export function numberReader(table: DataTable, column: DataColumn) {
  const settled = new Map<Mark, Mark | null>();
  return (spelling: Spelling, row: number): number => {
    const { doubtful, digits } = spelling;
    if (!doubtful) return numberSpelt(spelling, spelling.decimal);
    if (!settled.has(doubtful)) settled.set(doubtful, settle(doubtful, table, column));
    const decimal = settled.get(doubtful);
    if (decimal) return numberSpelt(spelling, decimal);
    const [small, large] = [doubtful, undefined].map((mark) => numberSpelt(spelling, mark));
    return refuseCell(table, column, row, `could be ${small} or ${large}. Write ${digits}0 or ${large}`);
  };
}

export function refuseCell(table: DataTable, column: DataColumn, row: number, reason: string): never {
  const cell = quoted(column.cells[row] ?? "");
  return refuse("table", `line ${table.lines[row]}: ${cell} under ${quoted(column.header)} ${reason}`);
}

/** A column's numbers, in its unit, with NaN for an empty cell. Text is an error that gives its line. */
export function numbersOf(table: DataTable, column: DataColumn): Float64Array {
  const read = numberReader(table, column);
  return Float64Array.from(column.cells, (cell, row) => {
    const spelling = spellingOf(cell);
    if (!spelling && isMissing(cell)) return Number.NaN;
    if (cell === column.header) refuseCell(table, column, row, "starts a second table. Keep one in a file");
    const isNumber = spelling && (spelling.rest === "" || spelling.rest === column.unit);
    const value = isNumber ? read(spelling, row) : Number.NaN;
    if (Number.isFinite(value)) return value;
    const wanted = column.unit ? `a number of ${column.unit}` : "a number";
    return refuseCell(table, column, row, `is not ${wanted}. Mend the cell, or empty it`);
  });
}
