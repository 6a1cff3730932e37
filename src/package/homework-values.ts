// Which columns of a class list set values, and what their cells say.

import { refuse } from "./arguments.ts";
import { isCommonUnit, isMissing, plainSigns, spellingOf } from "./table-cells.ts";
import { numberReader, quoted } from "./table-numbers.ts";
import type { DataColumn, DataTable } from "./table-types.ts";
import type { Adjustable, Amount, Engine } from "./types.ts";

export interface Settable extends Adjustable {
  group: "parameters" | "initial";
}

export interface Setter {
  column: DataColumn;
  target: Settable;
  /** The cell with its number spelt plainly, and what it sets. Null if it is empty. */
  read(row: number): { shown: Amount; amount: Amount } | null;
}

/** The value that a header's name stands for, in any of its spellings. */
export function settableNamed(engine: Engine, values: Settable[], name: string): Settable | undefined {
  const { canonical } = engine.readName(name);
  return values.find((value) => value.name === name || value.name === canonical);
}

/** Converted here, since the engine would take `2 m` for a product in a model that has an m. */
function inOwnUnit(engine: Engine, value: number, unit: string, target: Settable): Amount {
  if (!unit || unit === target.unit) return value;
  if (/^(?:°|deg(?:rees?)?)$/.test(unit) && ["", "rad"].includes(target.unit)) return `${value} deg`;
  return Number(engine.convert(`${value} ${unit}`, target.unit).toPrecision(15));
}

function setterOf(engine: Engine, table: DataTable, column: DataColumn, target: Settable): Setter {
  try {
    inOwnUnit(engine, 1, column.unit, target);
  } catch {
    const wanted = target.unit ? `converted to ${target.unit}` : "read";
    refuse("table", `the unit of the column ${quoted(column.header)}, ${column.unit}, cannot be ${wanted}`);
  }
  const numberOf = numberReader(table, column);
  function read(row: number) {
    const cell = column.cells[row] ?? "";
    if (isMissing(cell)) return null;
    const spelling = spellingOf(cell);
    const rest = spelling?.rest ?? "";
    if (spelling && (rest === "" || rest === column.unit || isCommonUnit(rest))) {
      const value = numberOf(spelling, row);
      const amount = inOwnUnit(engine, value, rest || column.unit, target);
      return { shown: rest ? `${value} ${rest}` : value, amount };
    }
    // Accountants write a negative number so, and a formula a positive one.
    if (/^\([\d.,\s]+\)$/.test(cell))
      refuse(target.name, `${quoted(cell)} may be negative or not: leave out the brackets`);
    const formula = spelling
      ? plainSigns(cell).replace(spelling.digits, String(numberOf({ ...spelling, exponent: "" }, row)))
      : cell;
    const isOwnUnit = !column.unit || column.unit === target.unit;
    return {
      shown: formula,
      amount: isOwnUnit ? formula : inOwnUnit(engine, engine.convert(formula), column.unit, target),
    };
  }
  return { column, target, read };
}

export function settersOf(engine: Engine, table: DataTable, values: Settable[]): Setter[] {
  const loose = (name: string) => name.toLowerCase().replace(/[\s_]/g, "");
  const setters: Setter[] = [];
  const others: DataColumn[] = [];
  for (const column of table.columns) {
    const target = settableNamed(engine, values, column.name);
    if (!target) others.push(column);
    else if (setters.some((setter) => setter.target === target))
      refuse("table", `two columns set ${target.name}`);
    else setters.push(setterOf(engine, table, column, target));
  }
  const unset = values.filter((value) => !setters.some(({ target }) => target === value));
  for (const { name, header } of others) {
    const near = unset.find((value) => loose(value.name) === loose(name));
    if (near)
      refuse("table", `the column ${quoted(header)} is nearly ${near.name}. Call it that, or something else`);
  }
  return setters;
}
