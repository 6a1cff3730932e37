/** Columns of equal length, by name. */
export type Table = Record<string, ArrayLike<number>>;

/** The same, with text among its cells. */
export type TextTable = Record<string, ArrayLike<number | string>>;

/** A spreadsheet runs a cell that begins like a formula, unless an apostrophe marks it as text. */
function textCell(cell: string): string {
  const text = /^\s*[=+\-@＝＋－＠]|^[\t\r\n]/.test(cell) ? `'${cell}` : cell;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** JavaScript prints the fewest digits that read back to the same number. */
function numberCell(value: number | undefined): string {
  return Number.isFinite(value) ? String(value) : "";
}

/** The header and then each row, every line with its line feed. Semicolons go with decimal commas. */
export function* csvLines(table: TextTable, separator: "," | ";" = ","): Generator<string> {
  const columns = Object.values(table);
  function cellOf(cell: number | string | undefined): string {
    if (typeof cell === "string") return textCell(cell);
    return separator === ";" ? numberCell(cell).replace(".", ",") : numberCell(cell);
  }
  yield `${Object.keys(table).map(textCell).join(separator)}\n`;
  for (let row = 0; row < (columns[0]?.length ?? 0); row++) {
    // Readers skip a blank line, so a lone empty cell is quoted.
    yield `${columns.map((column) => cellOf(column[row])).join(separator) || '""'}\n`;
  }
}

export function toCsv(table: TextTable): string {
  return [...csvLines(table)].join("");
}
