import type { ScenarioError } from "../../../../src/package/errors.ts";
import type { Engine } from "../../../../src/package/types.ts";
import type { NamedValue } from "../../../store/diagnosis.ts";
import { errorOf } from "../../../store/errors.ts";
import { isWithin, shown, valueAt, withItem, withValue } from "./paths.ts";
import {
  BODY_STARTS,
  bodyStartName,
  fromSheet,
  hasBodies,
  nameOf,
  type Origin,
  rateName,
  rowsAt,
  type Sheet,
} from "./sheet.ts";

const MAX_UNKNOWNS = 24;

export interface UnknownName {
  name: string;
  /** It is written with a time derivative, so it cannot be a parameter. */
  moves: boolean;
}

/** The engine's error, placed in the form. */
export interface FormFault {
  error: ScenarioError;
  /** A path in the sheet. */
  place: string;
  reason: string;
  /** The error's own unknown name, and those that would be refused after it. */
  unknowns: UnknownName[];
  /** The value that a fault of the whole start, or of all parameters, was traced to. */
  suspect?: NamedValue;
}

export type Role = "parameter" | "coordinate" | "state" | "definition";

/** Declares a name in the first empty row of its list, or in a new one. */
export function declare(sheet: Sheet, name: string, role: Role): Sheet {
  const path = `model.${role}s`;
  const row = {
    parameter: { $name: name, value: name === "g" ? 9.81 : 1 },
    coordinate: { name },
    state: { name },
    definition: { $name: name, formula: "" },
  }[role];
  const empty = rowsAt(sheet, path).findIndex((other) => Object.values(other).every((value) => value === ""));
  return empty < 0 ? withItem(sheet, path, row) : withValue(sheet, `${path}[${empty}]`, row);
}

function unknownIn(error: Error | null): UnknownName | undefined {
  const { unknownName, unknownOrder } = (error ?? {}) as Partial<ScenarioError>;
  return unknownName ? { name: unknownName, moves: Boolean(unknownOrder) } : undefined;
}

/** The engine stops at the first unknown name, so declare each on trial and ask again. */
function unknownsFrom(engine: Engine, sheet: Sheet, first: Error): UnknownName[] {
  const found = new Map<string, UnknownName>();
  let trial = sheet;
  let next = unknownIn(first);
  while (next && !found.has(next.name) && found.size < MAX_UNKNOWNS) {
    found.set(next.name, next);
    trial = declare(trial, next.name, next.moves ? "coordinate" : "parameter");
    const { scenario } = fromSheet(trial);
    next = unknownIn(errorOf(() => engine.read(scenario)));
  }
  return [...found.values()];
}

function placeInRow(sheet: Sheet, origin: Origin, error: ScenarioError): string {
  const rest = error.field.slice(origin.field.length);
  // The parts of a body or a collision have a box each, but for the inertia.
  if (/^model\.(bodies|collisions)\[\d+\]$/.test(origin.row))
    return origin.row + rest.replace(/(?<=^\.inertia)\[.*/, "");
  // A list is in one box.
  if (rest.startsWith("[")) return origin.main;
  if (rest) return origin.row + rest.replace(/\[.*/, "");
  const aboutName = origin.repeated || error.code === "name";
  const unnamed = origin.name && !shown(valueAt(sheet, origin.name));
  return origin.name && (aboutName || unnamed) ? origin.name : origin.main;
}

function placeOfValue(engine: Engine, sheet: Sheet, { group, name }: NamedValue): string | undefined {
  const isIt = (spelling: string) => engine.readName(spelling).canonical === name;
  const list = group === "parameters" ? "model.parameters" : "model.coordinates";
  for (const [i, row] of rowsAt(sheet, list).entries()) {
    const key = group === "initial" ? "$start" : "$set" in row ? "$set" : "value";
    if (isIt(nameOf(row))) return `${list}[${i}].${key}`;
    if (group === "initial" && isIt(rateName(sheet, nameOf(row)))) return `${list}[${i}].$rate`;
  }
  for (const [i, row] of rowsAt(sheet, "model.bodies").entries()) {
    const key = group === "initial" && BODY_STARTS.find((start) => isIt(bodyStartName(row, start)));
    if (key) return `model.bodies[${i}].${key}`;
  }
  const state = rowsAt(sheet, "model.states").findIndex((row) => isIt(nameOf(row)));
  return group === "initial" && state >= 0 ? `model.states[${state}].$start` : undefined;
}

export function placeFault(
  engine: Engine,
  sheet: Sheet,
  error: ScenarioError,
  suspect?: NamedValue,
): FormFault {
  const { field } = error;
  // The form itself shows the names that are known.
  const reason = error.brief;
  const unknowns = unknownsFrom(engine, sheet, error);
  const { origins } = fromSheet(sheet);
  const origin =
    origins.find((row) => row.field === field) ?? origins.find((row) => isWithin(field, row.field));
  if (origin) {
    const place = placeInRow(sheet, origin, error);
    const name = origin.repeated && origin.name && shown(valueAt(sheet, origin.name));
    return { error, unknowns, place, reason: name ? `${name} is given twice` : reason };
  }
  const traced = suspect && placeOfValue(engine, sheet, suspect);
  if (traced) return { error, unknowns, reason, suspect, place: traced };
  if (field === "model.coordinates" && !rowsAt(sheet, field).some(nameOf)) {
    if (hasBodies(sheet))
      return {
        error,
        unknowns,
        place: "add model.bodies",
        reason: "there is nothing to move yet: add a body with a mass",
      };
    return { error, unknowns, place: `${field}[0].name`, reason: "a model needs at least one coordinate" };
  }
  if (field === "model.lagrangian" && hasBodies(sheet) && valueAt(sheet, field) === undefined)
    return { error, unknowns, reason, place: "model.bodies" };
  if (isWithin(field, "model.gravity")) return { error, unknowns, reason, place: "model.gravity" };
  return { error, unknowns, reason, place: field.replace(/^(model\.scene(\.inset)?)\[/, "$1.shapes[") };
}
