// Tables as lab programs and spreadsheets save them. docs/table-files.md has the rules.

import { refuse } from "./arguments.ts";
import { isCommonUnit, isMissing, isReading, spellingOf, splitHeader } from "./table-cells.ts";
import { findHead, type Head, isComment } from "./table-head.ts";
import { quoted } from "./table-numbers.ts";
import { COMMENT, findSeparator, type Row, splitRows } from "./table-rows.ts";
import type { DataColumn, DataTable } from "./table-types.ts";
import { textOfFile } from "./text.ts";

export { numbersOf } from "./table-numbers.ts";
export type { DataColumn, DataTable } from "./table-types.ts";

export const TABLE_LIMITS = { rows: 1_000_000, bytes: 50 << 20 };
/** Lines that may stand above and below the most rows. */
const SPARE_LINES = 1000;
const SUMMARY = /^(?:totals?|sum|summe|mean|average|mittelwert|moyenne|promedio):?$/i;

/** For a caller that knows a file's size before reading it. */
export function checkTableSize(bytes: number): void {
  if (bytes > TABLE_LIMITS.bytes) refuse("table", "the file is too large: the limit is 50 MB");
}

const refuseRows = () => refuse("table", "there are too many rows: the limit is 1,000,000");

function checkLineCount(text: string): void {
  const count = { blank: 0, filled: 0 };
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) {
    if (++count[text[at - 1] === "\n" ? "blank" : "filled"] > TABLE_LIMITS.rows + SPARE_LINES) refuseRows();
  }
}

/** A file as text with plain line ends. It throws for one that is too large, or no text. */
export function textOfTable(file: string | Uint8Array): string {
  if (typeof file !== "string" && !(file instanceof Uint8Array))
    refuse("table", "this must be a file's text or bytes");
  checkTableSize(file.length);
  const written = typeof file === "string" ? file : textOfFile(file);
  if (written.includes("\0") || /^(?:<\?xml|<Document|%PDF)/.test(written))
    refuse("table", "this is not a table in plain text. Export it as CSV, or copy its cells and paste them");
  const text = written.replace(/^\ufeff/, "").replace(/\r\r\n|\r\n?|[\u0085\u2028]/g, "\n");
  checkLineCount(text);
  return text;
}

/** "line 3", or "lines 3, 4, 9 and 12 more". */
function linesOf(rows: Row[]): string {
  const shown = rows.slice(0, 5).map(({ line }) => line);
  const more = rows.length > shown.length ? ` and ${rows.length - shown.length} more` : "";
  return `line${rows.length > 1 ? "s" : ""} ${shown.join(", ")}${more}`;
}

function skipNote(rows: Row[], what: string): string[] {
  const [first] = rows;
  return first ? [`Skipped ${linesOf(rows)}, ${what}: ${quoted(first.cells.join(" ").trim())}.`] : [];
}

/** NumPy and gnuplot write the header as a comment. */
function headerInComment(comments: Row[], first: Row): Row | undefined {
  const above = comments.find(({ line }) => line === first.line - 1);
  if (!above) return undefined;
  const [marked = "", ...rest] = above.cells;
  const name = marked.replace(COMMENT, "");
  above.cells = name ? [name, ...rest] : rest;
  return above.cells.length === first.cells.length ? above : undefined;
}

/** A cell too many, or too few between spaces, leaves it open which column each belongs to. */
function checkWidths(body: Row[], names: Row | undefined, separator: string): void {
  const model = names ?? (body[0] as Row);
  const width = model.cells.length;
  // Tabs and semicolons are not typed by accident, so there a further cell is a column without a name.
  const isOdd = ({ cells }: Row) =>
    separator === " " ? cells.length !== width : separator === "," && cells.length > width;
  const odd = body.find(isOdd);
  if (!odd) return;
  const advice =
    separator === " "
      ? "Spaces cannot show which belongs where: separate the cells by tabs or semicolons"
      : "Give every column a header, and put quotes around a cell that has a comma in it";
  const count = `${odd.cells.length} cell${odd.cells.length > 1 ? "s" : ""}`;
  refuse("table", `line ${odd.line} has ${count}, but line ${model.line} has ${width}. ${advice}`);
}

/** The unit that every number of a column has beside it. */
function unitInCells(cells: string[]): string {
  const unitOf = (cell: string) => spellingOf(cell)?.rest ?? "";
  const unit = unitOf(cells.find((cell) => !isMissing(cell)) ?? "");
  return isCommonUnit(unit) && cells.every((cell) => isMissing(cell) || unitOf(cell) === unit) ? unit : "";
}

/** Headers that repeat get the name of their group before them. */
function headersOf({ names, groups }: Head): string[] {
  const written = names?.cells ?? [];
  const repeats = (header: string) => header && written.indexOf(header) !== written.lastIndexOf(header);
  if (!groups || groups.cells.length < 2) return written;
  const groupAt = (i: number) => groups.cells.slice(0, i + 1).findLast(Boolean) ?? "";
  return written.map((header, i) => (repeats(header) ? `${groupAt(i)} ${header}`.trim() : header));
}

function columnsOf(head: Head, body: Row[]): DataColumn[] {
  const headers = headersOf(head);
  const width = body.reduce((most, { cells }) => Math.max(most, cells.length), headers.length);
  if (width * body.length > TABLE_LIMITS.bytes)
    refuse("table", "there are too many cells: the limit is 50 million");
  const columns: DataColumn[] = [];
  for (let i = 0; i < width; i++) {
    const cells = body.map((row) => row.cells[i] ?? "");
    if (!headers[i] && !cells.some(Boolean)) continue;
    const header = headers[i] || `column ${columns.length + 1}`;
    const { name, unit } = splitHeader(header);
    const below = head.units?.cells[i]?.replace(/^[([](.*)[)\]]$|^units?:?$/i, "$1") ?? "";
    columns.push({ header, name, unit: unit || (isMissing(below) ? unitInCells(cells) : below), cells });
  }
  return columns;
}

function assumptions({ names, units, assumed }: Head, body: Row[], separator: string): string[] {
  const wide = names ? body.filter(({ cells }) => cells.length > names.cells.length) : [];
  const couldBeDecimals = ({ cells }: Row) => cells.length <= 2 && /^-?\d+(?:,\d+)?$/.test(cells.join());
  return [
    !names && "There is no header, so the columns go by their numbers.",
    names && assumed && `Took line ${names.line} for the header: ${quoted(names.cells.join(" "))}.`,
    units && `Took line ${units.line} for the units.`,
    wide.length > 0 && `There are more cells than headers on ${linesOf(wide)}.`,
    !separator &&
      body.some(({ cells }) => cells[0]?.includes(",")) &&
      "Read as one column, with commas inside its cells. A first line of sep=, makes it several.",
    separator === "," &&
      !names &&
      body.every(couldBeDecimals) &&
      "Read as two columns. If these are decimal commas, add a first line of sep=;",
  ].filter((note) => typeof note === "string");
}

/**
 * Reads a table from a file's text or bytes. What is ambiguous throws a `ScenarioError` that gives the line.
 * `expected` names that the header may have help to find it among rows of words.
 */
export function readTable(file: string | Uint8Array, expected: string[] = []): DataTable {
  const whole = textOfTable(file);
  const [hint = "", hinted] = /^"?sep=(.)"?.*/i.exec(whole) ?? [];
  const text = whole.slice(hint.length);
  const separator = hinted ?? findSeparator(text);
  const all = splitRows(text, separator);
  const comments = all.filter((row) => isComment(row, separator));
  const rows = comments.length > 0 ? all.filter((row) => !isComment(row, separator)) : all;
  if (rows.length === 0) refuse("table", "the table is empty");

  const head = findHead(rows, expected);
  const body = rows.slice(head.start);
  const last = body.at(-1)?.cells ?? [];
  const summary = SUMMARY.test(last[0] ?? "") && last.some(isReading) ? body.splice(-1) : [];
  const [first] = body;
  if (!first) return refuse("table", `there are no rows below the header on line ${head.names?.line}`);
  if (body.length > TABLE_LIMITS.rows) refuseRows();
  head.names ??= headerInComment(comments, first);
  checkWidths(body, head.names, separator);

  const isSkipped = (row: Row) => row !== head.names && row !== head.units;
  const notes = [
    ...skipNote(rows.slice(0, head.start).filter(isSkipped), "above the table"),
    ...skipNote(comments.filter(isSkipped), "marked as comment"),
    ...skipNote(summary, "which sums up the table"),
    ...assumptions(head, body, separator),
  ];
  return { columns: columnsOf(head, body), lines: body.map(({ line }) => line), notes, separator };
}

/** A column by its header, its name without the unit, or its number from 1. `field` is named in an error. */
export function findColumn(table: DataTable, wanted: string | number, field = "column"): DataColumn {
  const { columns } = table;
  const text = String(wanted).trim();
  const loose = (name: string) => name.toLowerCase().replace(/[\s_]+/g, "");
  const tests: ((column: DataColumn, index: number) => boolean)[] = [
    ({ header }) => typeof wanted === "string" && header === text,
    (_, index) => String(index + 1) === text,
    ({ name }) => name === text,
    ({ header, name }) => loose(header) === loose(text) || loose(name) === loose(text),
  ];
  const [found, second] = tests.map((test) => columns.filter(test)).find(({ length }) => length > 0) ?? [];
  if (found && second) {
    const numbers = [found, second].map((column) => columns.indexOf(column) + 1).join(" and ");
    refuse(field, `columns ${numbers} are both called ${quoted(text)}. Give the number of one`);
  }
  const headers = columns.slice(0, 20).map(({ header }) => quoted(header));
  return found ?? refuse(field, `the table has no column ${quoted(text)}. It has ${headers.join(", ")}`);
}
