import { fieldsOf, listOf, numberIn, textOf, type ViewSetting } from "../../store/view.ts";

export const MAX_COLUMNS = 200;
export const MAX_NOTES = 50;
export const MAX_TEXT = 1000;
const MAX_VARIED = 100;
/** The entry of `match` that makes its column the time. */
export const TIME = "t";

export interface LabColumn {
  name: string;
  unit: string;
  /** Its numbers, parted by commas, with nothing where a reading is missing. One text keeps a link short. */
  values: string;
  /** Why it has no numbers. */
  fault: string;
}

/** A table of readings, and what to do with it. */
export interface LabData {
  title: string;
  columns: LabColumn[];
  /** What the reader skipped or assumed. */
  notes: string[];
  /** For a table too large to travel: the key under which the page that read it holds its numbers. */
  held: string;
  /** For each column, the formula that it measures, or nothing. */
  match: string[];
  vary: string[];
  /** The times between which to fit, in seconds. */
  from?: number;
  until?: number;
}

const text = (raw: unknown) => textOf(raw, MAX_TEXT)?.trim() ?? "";
const finite = (raw: unknown) => numberIn(raw, -Number.MAX_VALUE, Number.MAX_VALUE);

function readColumn(raw: unknown): LabColumn {
  const { name, unit, values, fault } = fieldsOf(raw);
  const numbers = typeof values === "string" ? values : "";
  return { name: text(name), unit: text(unit), values: numbers, fault: text(fault) };
}

export const DATA: ViewSetting<LabData | undefined> = {
  key: "data",
  read(raw) {
    const given = fieldsOf(raw);
    const columns = listOf(given.columns, MAX_COLUMNS, readColumn);
    if (columns.length === 0) return undefined;
    const match = listOf(given.match, MAX_COLUMNS, text);
    return {
      title: text(given.title),
      columns,
      notes: listOf(given.notes, MAX_NOTES, textOf),
      held: text(given.held),
      match: columns.map((_, i) => match[i] ?? ""),
      vary: listOf(given.vary, MAX_VARIED, textOf),
      from: finite(given.from),
      until: finite(given.until),
    };
  },
};

/** A missing reading is NaN, and so is anything else that is no finite number. */
export function unpackValues(values: string): Float64Array {
  return Float64Array.from(values ? values.split(",") : [], (cell) =>
    cell.trim() && Number.isFinite(Number(cell)) ? Number(cell) : Number.NaN,
  );
}
