// From a table's text to rows of cells.

import Papa from "papaparse";
import { refuse } from "./arguments.ts";
import { isReading } from "./table-cells.ts";

export interface Row {
  line: number;
  /** Without the empty ones at its end, and so never none. */
  cells: string[];
}

/** The lines or rows that are looked at to tell a table's layout. */
export const SAMPLE = 400;
const MAX_COLUMNS = 2000;
/** Where two fit a line equally, the earlier wins: commas and spaces also occur inside cells. */
const SEPARATORS = ["\t", ";", "|", ",", " "];
/** No text has it, so it splits nothing. */
const NO_SEPARATOR = "\0";

export const COMMENT = /^(?:#+|%+|\/\/) */;

/** A unit in brackets stays with the name before it. */
function splitAtSpaces(line: string): string[] {
  const words = line.match(/"[^"]*"|\S+(?:[ \t]+(?:\([^()]{1,30}\)|\[[^[\]]{1,30}\]))?/g) ?? [];
  const isUnits = /^\s*[([]/.test(line);
  return (isUnits ? line.trim().split(/(?<=[)\]])\s+/) : words).map((word) => word.replace(/^"(.*)"$/, "$1"));
}

function parse(text: string, separator: string): Pick<Papa.ParseResult<string[]>, "data" | "errors"> {
  if (separator === " ") return { data: text.split("\n").map(splitAtSpaces), errors: [] };
  // Papa Parse sees a quote only at the very start of a cell.
  const tight = text.includes(' "') ? text.replace(/"[^"]*"|(?<=[,;\t|]) +(?=")/g, (s) => s.trim()) : text;
  return Papa.parse<string[]>(tight, { delimiter: separator || NO_SEPARATOR, newline: "\n" });
}

/** The share of numbers among the cells that the separator makes of a line, or -1 if it makes only one. */
function fit(line: string, separator: string): number {
  const cells = (parse(line, separator).data[0] ?? []).map((cell) => cell.trim());
  if (cells.length < 2) return -1;
  const filled = cells.filter(Boolean);
  // Cut at its commas, "0,5 100,2" would seem to hold 5 100.
  const numbers = filled.filter((cell) => isReading(cell) && !(separator === "," && /\d \d/.test(cell)));
  const share = numbers.length / (filled.length || 1);
  return separator === " " && share <= 0.5 && /[\t;,]/.test(line) ? -1 : share;
}

/** Whether commas or spaces that seem to separate are inside the cells of one column: 12,5 or Lee, Ann. */
function isOneColumn(lines: string[], separator: string): boolean {
  const rows = lines.map((line) => parse(line, separator).data[0] ?? []);
  const [first = [], ...rest] = rows;
  if (separator === " ") {
    const isNumbers = (cells: string[]) => cells.length > 1 && cells.every(isReading);
    if (rows.some(isNumbers)) return false;
    return rest.some((cells) => cells.length !== first.length) || !rest.flat().some(isReading);
  }
  if (separator !== "," || first.length > 1 || isReading(first[0] ?? "")) return false;
  const body = lines.slice(1);
  return body.every(isReading) || body.every((line) => /^[^,\d]+(?:, [^,\d]+)?$/.test(line));
}

/** Each line votes for the separator that makes most numbers of it. Lines of numbers count for more. */
export function findSeparator(text: string): string {
  const lines = text
    .slice(0, 1 << 18)
    .split("\n")
    .map((line) => line.slice(0, 1000).replace(/^ +| +$/g, ""))
    .filter((line) => line.trim() && !/^(?:[#%] |```)/.test(line))
    .slice(0, SAMPLE);
  const votes = SEPARATORS.map(() => 0);
  for (const line of lines) {
    const fits = SEPARATORS.map((separator) => fit(line, separator));
    const best = Math.max(...fits);
    const winner = fits.indexOf(best);
    const weight = (SEPARATORS[winner] === " " ? 0.1 : 1) + 10 * best;
    if (best >= 0) votes[winner] = (votes[winner] ?? 0) + weight;
  }
  const most = Math.max(...votes);
  const separator = SEPARATORS[votes.indexOf(most)] ?? "";
  return most === 0 || isOneColumn(lines, separator) ? "" : separator;
}

/** Markdown's code fence, and the rule under a header. */
const isDecoration = (cells: string[]) =>
  (cells.length === 1 && cells[0]?.startsWith("```")) ||
  cells.every((cell) => /^(?::?[-=]{2,}:?)?$/.test(cell));

/** The rows that hold anything. */
export function splitRows(text: string, separator: string): Row[] {
  const { data, errors } = parse(text, separator);
  const rows: Row[] = [];
  let line = 1;
  data.forEach((written, index) => {
    if (index === errors[0]?.row)
      refuse("table", `line ${line}: a cell opens with a quote (") and does not end with one`);
    const cells = written.map((cell) => cell.trim());
    while (cells.at(-1) === "") cells.pop();
    if (cells.length > MAX_COLUMNS) refuse("table", `line ${line}: the limit is ${MAX_COLUMNS} columns`);
    if (!isDecoration(cells)) rows.push({ line, cells });
    line++;
    for (const cell of written) if (cell.includes("\n")) line += cell.split("\n").length - 1;
  });
  return rows;
}
