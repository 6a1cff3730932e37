// Which rows are a table's header and units, and where its data start.

import { isCommonUnit, isMissing, isReading, splitHeader } from "./table-cells.ts";
import { COMMENT, type Row, SAMPLE } from "./table-rows.ts";

export interface Head {
  /** Above the names, such as Tracker's `mass A` and `mass B`. */
  groups?: Row;
  names?: Row;
  units?: Row;
  /** The place of the first row below them. */
  start: number;
  /** Whether only its place says that `names` is a header. */
  assumed?: boolean;
}

const filled = ({ cells }: Row) => cells.filter(Boolean).length;
const isText = (cell = "") => !isMissing(cell) && !isReading(cell);

/** `#`, `#1` and `#N/A` can be cells. */
export function isComment({ cells }: Row, separator: string): boolean {
  const [first = ""] = cells;
  const mark = COMMENT.exec(first)?.[0];
  if (!mark) return false;
  return mark.endsWith(" ") || (separator === " " ? mark === first : cells.length === 1 && separator !== "");
}

/** The columns that hold mostly numbers, judged low enough to be clear of any titles. */
function numberColumns(rows: Row[]): number[] {
  const lower = rows.slice(rows.length >> 1);
  const lead: number[] = [];
  for (const { cells } of lower) {
    cells.forEach((cell, i) => {
      lead[i] = (lead[i] ?? 0) + (isReading(cell) ? 1.01 : -Number(isText(cell)));
    });
  }
  return lead.flatMap((by, i) => (by > 0 ? [i] : []));
}

function isUnits({ cells }: Row): boolean {
  const isUnit = (cell: string) => isCommonUnit(cell) || /^[([].*[)\]]$/.test(cell);
  const given = cells.filter((cell) => !isMissing(cell));
  if (given.length === 0) return cells.every((cell) => cell === "" || cell === "-");
  return given.filter(isUnit).length > given.length / 2 || /^units?:?$/i.test(cells[0] ?? "");
}

/** The head whose names are at this place, with the row of units below them if there is one. */
function headAt(rows: Row[], at: number): Head {
  const [groups, names, next] = [rows[at - 1], rows[at], rows[at + 1]];
  const units = next && isUnits(next) && !next.cells.some(isReading) ? next : undefined;
  return { groups, names, units, start: at + (units ? 2 : 1) };
}

const followsGap = (rows: Row[], at: number) => (rows[at]?.line ?? 0) > (rows[at - 1]?.line ?? Infinity) + 1;

/** With no numbers to go by, the header is the first row that is as full as most. */
function headOfText(rows: Row[]): Head {
  const usual = rows.map(filled).sort((a, b) => a - b)[rows.length >> 1] ?? 1;
  const isTitle = (at: number) => at === 0 && rows.length > 2 && usual === 1 && followsGap(rows, 1);
  const at = rows.findIndex((row, i) => filled(row) >= usual && !isTitle(i));
  return { names: rows[at], start: at + 1, assumed: true };
}

/** The header is the last row of words above the numbers. */
function headOfNumbers(rows: Row[], numeric: number[]): Head {
  const hasNumber = ({ cells }: Row) => numeric.some((i) => isReading(cells[i] ?? ""));
  const words = ({ cells }: Row) => numeric.filter((i) => isText(cells[i])).length;
  const isWide = rows.some((row) => filled(row) > 1);
  const isNames = (row: Row) =>
    !hasNumber(row) && words(row) >= numeric.length / 2 && (filled(row) > 1 || !isWide);
  /** Such as "Sample rate, 50". */
  const isSetting = (row: Row) => filled(row) <= 2 && isText(row.cells[0]);
  const isData = (row: Row) => hasNumber(row) && !(numeric[0] === 0 && isText(row.cells[0]));

  let at = -1;
  let firstData = -1;
  for (const [i, row] of rows.entries()) {
    if (isData(row)) {
      if (firstData < 0) firstData = i;
      if (!isSetting(row)) break;
    } else if (isNames(row) && (firstData < 0 || at < 0 || followsGap(rows, i))) {
      if (at < 0 || at < i - 1 || followsGap(rows, i) || !isUnits(row)) at = i;
      firstData = -1;
    }
  }
  if (at < 0) return { start: Math.max(0, rows.findIndex(hasNumber)) };
  // Logger Pro puts short names between the long ones and the units.
  const hasShortNames = rows[0]?.cells[0]?.startsWith("Vernier Format") && isNames(rows[at - 1] ?? rows[0]);
  return hasShortNames ? { ...headAt(rows, at), groups: undefined, names: rows[at - 1] } : headAt(rows, at);
}

/** `rows` has no comments. The first row with one of the `expected` names is the header. */
export function findHead(rows: Row[], expected: string[]): Head {
  const sample = rows.slice(0, SAMPLE);
  const numeric = numberColumns(sample);
  const head = numeric.length > 0 ? headOfNumbers(sample, numeric) : headOfText(sample);
  const isExpected = (cell = "") => expected.includes(splitHeader(cell).name);
  // Below the first guess, a name counts only where a number should be: elsewhere it may be a student's text.
  const isNamed = ({ cells }: Row, at: number) =>
    !cells.some(isReading) && (at < head.start ? cells : numeric.map((i) => cells[i])).some(isExpected);
  const named = sample.findIndex((row, at) => row !== head.units && isNamed(row, at));
  return named < 0 || (sample[named] === head.names && !head.assumed) ? head : headAt(sample, named);
}
