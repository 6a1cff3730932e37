// How one cell spells a number, and one header its unit.

const MISSING = /^(?:|nan|#?n\/?a|#nv|null|[-–—]+)$/i;
const NUMBER =
  /^([+-]?(?:\d{1,3}(?:[.,'’\s]\d{2,3}(?!\d)){1,6}(?:[.,]\d*)?|\d+(?:[.,]\d*)?|[.,]\d+))(?:(?:e|\s?[×x*·]\s?10\^)([+-]?\d+))?(?![\d.,])\s*(.*)$/is;
const GROUPED = /^[+-]?[1-9]\d{0,2}([.,'’\s])(?:\d{2,3}\1)*\d{3}(?:(?!\1)([.,])\d*)?$/;
const UNGROUPED = /^[+-]?\d*([.,])?\d*$/;

const SIMPLE_UNIT =
  "(?:[kcmµμun]?(?:m|s|g|N|J|W|Hz|rad|Pa|V)|sec(?:ond)?s?|met(?:er|re)s?|radians?|deg(?:rees?)?|min|h|ft|in|rpm|px|°C?|%)(?:\\^?-?\\d|⁻?[¹²³])?";
const UNIT = new RegExp(`^(?:1/)?${SIMPLE_UNIT}(?:[/*·⋅ ]${SIMPLE_UNIT}){0,3}$`);
const BRACKETED = /^(.*)(?:\(((?:[^()]|\([^()]*\))*)\)|\[([^[\]]*)\])([^()[\]]*)$/s;
const LONGEST = 200;

/** Full-width forms, Arabic digits and typographic minus signs, as ASCII. */
export function plainSigns(text: string): string {
  if (!/[^ -~]/.test(text)) return text;
  return text
    .replace(/[！-～]/g, (sign) => String.fromCharCode(sign.charCodeAt(0) - 0xfee0))
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[−–‐‑‒]/g, "-")
    .replace(/[\u200b\u200e\u200f\u061c]/g, "")
    .replaceAll("٫", ".")
    .replaceAll("٬", "'");
}

export const isMissing = (cell: string) => MISSING.test(cell);

export type Mark = "." | ",";

export interface Spelling {
  /** With its sign and marks. */
  digits: string;
  exponent: string;
  /** Whatever follows the number, such as a unit. */
  rest: string;
  /** The decimal mark that it shows, or that its thousands marks leave. */
  decimal?: Mark;
  /** Its one mark, if that could be a decimal mark or stand between thousands, as in 1,234. */
  doubtful?: Mark;
  grouped: boolean;
}

export const otherMark = (mark: Mark): Mark => (mark === "." ? "," : ".");

/** Undefined unless the cell starts with a number. */
export function spellingOf(cell: string): Spelling | undefined {
  const [, digits, exponent = "", rest = ""] =
    (cell.length <= LONGEST && NUMBER.exec(plainSigns(cell))) || [];
  if (digits === undefined) return undefined;
  const [, thousands, decimal] = (GROUPED.exec(digits) ?? []) as (Mark | undefined)[];
  const plain = UNGROUPED.exec(digits);
  if (plain) {
    const mark = plain[1] as Mark | undefined;
    if (thousands && !exponent) return { digits, exponent, rest, doubtful: mark, grouped: false };
    return { digits, exponent, rest, decimal: mark, grouped: false };
  }
  if (!thousands) return undefined;
  const left = ".,".includes(thousands) ? otherMark(thousands) : undefined;
  return { digits, exponent, rest, decimal: decimal ?? left, grouped: true };
}

export function numberSpelt({ digits, exponent }: Spelling, decimal: Mark | undefined): number {
  const [whole = "", fraction = ""] = decimal ? digits.split(decimal) : [digits];
  return Number(`${whole.replace(/[^\d-]/g, "")}.${fraction}e${exponent || 0}`);
}

/** Whether it is one of the units that lab tables use. The engine knows more, and does the converting. */
export const isCommonUnit = (text: string) => UNIT.test(text);

/** Whether the cell is a number, with or without a common unit. */
export function isReading(cell: string): boolean {
  const rest = spellingOf(cell)?.rest;
  return rest === "" || (rest !== undefined && isCommonUnit(rest));
}

/** Takes the unit out of `x (cm)`, `x [cm]`, `x / cm`, `x in cm` or `Position (cm) Run #1`. */
export function splitHeader(header: string): { name: string; unit: string } {
  const text = header.length <= LONGEST ? plainSigns(header) : "";
  const [, before = "", round, square, after = ""] = BRACKETED.exec(text) ?? [];
  const written = (round ?? square)?.trim();
  const isShouted =
    /[A-Z]{2}/.test(before) && !/[a-z]/.test(text) && isCommonUnit(written?.toLowerCase() ?? "");
  const unit = isShouted ? written?.toLowerCase() : written;
  // x[2], x(0) and x(t) are names.
  if (unit !== undefined && !/^(?:[\d, ]+|t)$/.test(unit))
    return { name: `${before.trim()} ${after.trim()}`.trim(), unit: unit === "-" ? "" : unit };
  const [, name, last = ""] = /^(.+?)(?:\s*\/\s*| in )(.+)$/.exec(text) ?? [];
  return name && isCommonUnit(last) && !isCommonUnit(text)
    ? { name, unit: last }
    : { name: header, unit: "" };
}
