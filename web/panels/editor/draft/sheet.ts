import { isObject, type JsonObject } from "../../../../src/package/json.ts";
import type { Engine, Scenario } from "../../../../src/package/types.ts";
import { fieldsOf } from "../../../store/view.ts";
import { LISTS, type ListKind, setList } from "./lists.ts";
import { itemsOf, shown, valueAt, withValue } from "./paths.ts";

/**
 * A scenario as the form holds it. Each list and each object of names is a list of rows, so a name may be empty
 * or repeated and its row keeps its place. All else is as in the scenario, keys that the form does not know too.
 * A row's keys with a `$` are the sheet's own:
 *
 * - `$name`: the row's key in an object of names;
 * - `$set`: the scenario's value for a parameter, over the model's default;
 * - `$start`, `$rate`: a coordinate's initial value, and its velocity's or momentum's;
 * - `$x`, `$theta_dot` and the rest of `BODY_STARTS`: a body's initial values;
 * - `$linked`: the name by which pins and collisions still know a body, while its own is unusable.
 */
export type Sheet = JsonObject;

export const BODY_STARTS = [
  ...["$x", "$y", "$z", "$theta"].flatMap((key) => [key, `${key}_dot`]),
  "$rotation",
  "$omega",
];
const OWN_KEYS = ["$name", "$set", "$start", "$rate", "$linked", ...BODY_STARTS];

/** Values that the scenario gives by name, and the form shows in the row that declares the name. */
const INLINE_VALUES = [
  { list: "parameters", declaredIn: "model.parameters", key: "$set" },
  { list: "initial", declaredIn: "model.coordinates", key: "$start" },
  { list: "initial", declaredIn: "model.coordinates", key: "$rate" },
  { list: "initial", declaredIn: "model.states", key: "$start" },
  ...BODY_STARTS.map((key) => ({ list: "initial", declaredIn: "model.bodies", key })),
];

const FIGURES = ["model.scene", "model.scene.inset"];

export const rowsAt = (sheet: Sheet, path: string) => itemsOf(valueAt(sheet, path)).map(fieldsOf);
const setsIn = (sheet: Sheet) => rowsAt(sheet, "events").map((_, i) => setList(`events[${i}]`));
export const nameOf = (row: JsonObject) => shown(row.$name ?? row.name).trim();
export const hasBodies = (sheet: Sheet) => rowsAt(sheet, "model.bodies").length > 0;
export const bodyStartName = (body: JsonObject, key: string) => `${nameOf(body)}_${key.slice(1)}`;
export const isHamiltonian = (sheet: Sheet) => valueAt(sheet, "model.hamiltonian") !== undefined;

/** Whether typed equations move the coordinates, in place of a Lagrangian or a Hamiltonian. */
export const followsEquations = (sheet: Sheet) =>
  !isHamiltonian(sheet) &&
  !hasBodies(sheet) &&
  valueAt(sheet, "model.lagrangian") === undefined &&
  rowsAt(sheet, "model.equations").length + rowsAt(sheet, "model.states").length > 0;

/** Takes the text of the Lagrangian or the Hamiltonian as the first equation. */
export function asEquations(sheet: Sheet): Sheet {
  const path = isHamiltonian(sheet) ? "model.hamiltonian" : "model.lagrangian";
  const equation = shown(valueAt(sheet, path));
  const others = rowsAt(sheet, "model.equations");
  const rows = equation || others.length === 0 ? [{ equation }, ...others] : others;
  return withValue(withValue(sheet, path, undefined), "model.equations", rows);
}

/** The start name that goes with a coordinate: its velocity or its momentum. */
export function rateName(sheet: Sheet, coordinate: string): string {
  return isHamiltonian(sheet) ? `p_${coordinate}` : `${coordinate}_dot`;
}

/** The `q[` of a key with a range; undefined for any other. */
const familyOf = (key: string) => /^[^[]*\[(?=.*\.\.)/.exec(key)?.[0];

/** Whether a row of the start gives these members their values under a range of its own, as `q[i=1..N]` does. */
export function startsInOwnRow(sheet: Sheet, name: string): boolean {
  const plain = (key: string) => key.replace(/\s|(?<=[[,])[^=,[]*=/g, "").replace(/'$/, "_dot");
  return (
    familyOf(name) !== undefined && rowsAt(sheet, "initial").some((row) => plain(nameOf(row)) === plain(name))
  );
}

export function declaredNames(sheet: Sheet): string[] {
  const lists = [
    "model.coordinates",
    "model.states",
    "model.parameters",
    "model.definitions",
    "model.bodies",
  ];
  return lists.flatMap((path) => rowsAt(sheet, path).map(nameOf)).filter(Boolean);
}

function inlineName(sheet: Sheet, row: JsonObject, key: string): string {
  if (BODY_STARTS.includes(key)) return bodyStartName(row, key);
  return key === "$rate" ? rateName(sheet, nameOf(row)) : nameOf(row);
}

/** False where a part is of the wrong kind, such as a list for an object: only the JSON can show that. */
export function fitsForm(scenario: unknown): boolean {
  const fits = (path: string, test: (value: unknown) => boolean) => {
    const value = valueAt(scenario, path);
    return value === undefined || value === null || test(value);
  };
  const isShapes = (value: unknown) => Array.isArray(value) && value.every(isObject);
  const fitsBody = ({ shape = [], turns = [] }: JsonObject) =>
    isShapes([shape ?? []].flat()) && Array.isArray(turns ?? []);
  return (
    isObject(valueAt(scenario, "model")) &&
    LISTS.every(({ path, named }) => fits(path, named ? isObject : Array.isArray)) &&
    setsIn(fieldsOf(scenario)).every(({ path }) => fits(path, isObject)) &&
    rowsAt(fieldsOf(scenario), "model.bodies").every(fitsBody) &&
    FIGURES.every((path) => fits(path, (part) => isShapes(part) || isObject(part))) &&
    FIGURES.every((path) => fits(`${path}.shapes`, isShapes))
  );
}

function toRows(raw: unknown, { main, named, bare }: ListKind): JsonObject[] {
  const toRow = (item: unknown) => (isObject(item) && !bare ? item : { [main]: item });
  if (!named) return itemsOf(raw).map(toRow);
  return Object.entries(fieldsOf(raw)).map(([name, item]) => ({ $name: name.trimEnd(), ...toRow(item) }));
}

/** The scenario must pass `fitsForm`. */
export function toSheet(engine: Engine, scenario: Scenario): Sheet {
  // Spellings are one name where the engine says so: θ is theta, and x_1 is not x1.
  const canonical = (name: string) => engine.readName(name).canonical || name;
  let sheet: Sheet = { ...scenario };
  for (const kind of LISTS) sheet = withValue(sheet, kind.path, toRows(valueAt(sheet, kind.path), kind));
  for (const kind of setsIn(sheet)) {
    const set = valueAt(sheet, kind.path);
    if (set) sheet = withValue(sheet, kind.path, toRows(set, kind));
  }
  for (const { list, declaredIn, key } of INLINE_VALUES) {
    const givenNames = rowsAt(sheet, list).map((row) => canonical(nameOf(row)));
    for (const [i, row] of rowsAt(sheet, declaredIn).entries()) {
      const at = givenNames.indexOf(canonical(inlineName(sheet, row, key)));
      // Of two ranges the later wins, and inline values are written first.
      const family = familyOf(givenNames[at] ?? "");
      if (at < 0 || (family && givenNames.slice(0, at).some((name) => familyOf(name) === family))) continue;
      givenNames.splice(at, 1);
      sheet = withValue(sheet, `${declaredIn}[${i}].${key}`, rowsAt(sheet, list)[at]?.value);
      sheet = withValue(sheet, `${list}[${at}]`, undefined);
    }
  }
  for (const path of FIGURES) {
    const figure = valueAt(sheet, path);
    if (Array.isArray(figure)) sheet = withValue(sheet, path, { shapes: figure });
  }
  return sheet;
}

/** Where a field of the scenario came from, as paths in the sheet. */
export interface Origin {
  field: string;
  row: string;
  main: string;
  /** The box with its name, if the name is its key. */
  name?: string;
  repeated?: boolean;
}

type Entry = Omit<Origin, "field"> & { key: string; item: unknown };

function ownEntries(sheet: Sheet, { path, main, named, long }: ListKind): Entry[] {
  return rowsAt(sheet, path).flatMap((row, i) => {
    if (Object.values(row).every((value) => value === "")) return [];
    const fields = Object.entries(row).filter(([key]) => !OWN_KEYS.includes(key));
    const short = !long && fields.every(([key]) => key === main);
    const item = short ? (row[main] ?? "") : Object.fromEntries(fields);
    const at = `${path}[${i}]`;
    return {
      key: nameOf(row),
      item,
      row: at,
      main: `${at}.${main}`,
      name: named ? `${at}.$name` : undefined,
    };
  });
}

function inlineEntries(sheet: Sheet, path: string): Entry[] {
  return INLINE_VALUES.filter(({ list }) => list === path).flatMap(({ declaredIn, key }) =>
    rowsAt(sheet, declaredIn).flatMap((row, i) => {
      const at = `${declaredIn}[${i}].${key}`;
      return shown(row[key]) ? { key: inlineName(sheet, row, key), item: row[key], row: at, main: at } : [];
    }),
  );
}

function writeList(sheet: Sheet, kind: ListKind, origins: Origin[]): unknown {
  const entries = [...inlineEntries(sheet, kind.path), ...ownEntries(sheet, kind)];
  const members = new Map<string, unknown>();
  for (const [i, { key: name, item, ...origin }] of entries.entries()) {
    let key = kind.named ? name : String(i);
    const repeated = members.has(key);
    // JSON has no room for a second equal key. With a space after it, it is kept, and the engine refuses it.
    while (members.has(key)) key += " ";
    members.set(key, item);
    origins.push({ ...origin, repeated, field: kind.named ? `${kind.path}.${key}` : `${kind.path}[${i}]` });
  }
  if (members.size === 0) return undefined;
  return kind.named ? Object.fromEntries(members) : [...members.values()];
}

function writeFigure(raw: unknown): unknown {
  const parts = Object.entries(fieldsOf(raw)).filter(([, part]) => !Array.isArray(part) || part.length > 0);
  if (parts.length === 0) return undefined;
  const figure = Object.fromEntries(parts);
  return parts.length === 1 && figure.shapes ? figure.shapes : figure;
}

/** Rows with nothing in them are left out. All else is kept, right or wrong. */
export function fromSheet(sheet: Sheet): { scenario: Scenario; origins: Origin[] } {
  const origins: Origin[] = [];
  const ofSets: Origin[] = [];
  let flat = sheet;
  for (const kind of setsIn(sheet)) flat = withValue(flat, kind.path, writeList(sheet, kind, ofSets));
  let scenario = flat;
  for (const kind of LISTS) scenario = withValue(scenario, kind.path, writeList(flat, kind, origins));
  // An empty row above an event changes its place in the scenario.
  for (const origin of ofSets) {
    const event = origins.find(({ row }) => origin.field.startsWith(`${row}.set.`));
    if (event) origins.unshift({ ...origin, field: event.field + origin.field.slice(event.row.length) });
  }
  for (const path of [...FIGURES].reverse()) {
    const figure = valueAt(scenario, path);
    if (figure) scenario = withValue(scenario, path, writeFigure(figure));
  }
  return { scenario: scenario as unknown as Scenario, origins };
}
