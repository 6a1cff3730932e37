import { ScenarioError } from "../../../../src/package/errors.ts";
import type { Engine, Proposal } from "../../../../src/package/types.ts";
import { declare, type Role } from "./faults.ts";
import { valueAt, withValue } from "./paths.ts";
import { fromSheet, hasBodies, nameOf, rateName, rowsAt, type Sheet } from "./sheet.ts";

const DYNAMICS = ["model.lagrangian", "model.hamiltonian"];

export const hasNoCoordinates = (sheet: Sheet) =>
  !hasBodies(sheet) && !rowsAt(sheet, "model.coordinates").some(nameOf);

/** Whether a box is where a model with no coordinates yet begins. */
export const beginsModel = (sheet: Sheet, path: string) => DYNAMICS.includes(path) && hasNoCoordinates(sheet);

export const newNames = ({ coordinates, parameters, definitions }: Proposal) => [
  ...coordinates,
  ...Object.keys(parameters),
  ...Object.keys(definitions),
];

/** Whether the likeliest reading would declare the very name that the error has a mend for. */
export function declaresSlip([first]: Proposal[], error: ScenarioError | undefined): boolean {
  const name = error?.unknownName;
  const fix = error?.fixes[0];
  return Boolean(first && name && fix && newNames(first).includes(name) && !fix.formula.includes(name));
}

/** The engine names a definition's field by its name, and the sheet by its row. */
function fieldOf(sheet: Sheet, path: string): string {
  const row = /^model\.definitions\[(\d+)\]\.formula$/.exec(path);
  return row ? `model.definitions.${nameOf(rowsAt(sheet, "model.definitions")[Number(row[1])] ?? {})}` : path;
}

/**
 * The readings of a box's text that do more than a fix or a declaration can alone: they both rewrite and
 * declare, or they begin a model. There, it is also told why there is none.
 */
export function proposalsAt(
  engine: Engine,
  sheet: Sheet,
  path: string,
  text: string,
): Proposal[] | ScenarioError {
  const begins = beginsModel(sheet, path);
  try {
    const all = engine.propose(text, { field: fieldOf(sheet, path), scenario: fromSheet(sheet).scenario });
    const [first] = all;
    const rewrites = first && first.formula !== text.trim();
    return first && newNames(first).length > 0 && (begins || rewrites) ? all : [];
  } catch (error) {
    return begins && error instanceof ScenarioError ? error : [];
  }
}

/** The sheet with the proposal in place of the text at `path`. A name that it gives a value replaces its old row. */
export function withProposal(engine: Engine, sheet: Sheet, path: string, proposal: Proposal): Sheet {
  const { field, formula } = proposal;
  let next = DYNAMICS.includes(path)
    ? withValue(withValue(sheet, path, undefined), field, formula)
    : withValue(sheet, path, formula);
  const rowOf = (name: string, role: Role) => {
    const at = rowsAt(next, `model.${role}s`).findIndex(
      (row) => engine.readName(nameOf(row)).canonical === name,
    );
    return at < 0 ? undefined : `model.${role}s[${at}]`;
  };
  const set = (name: string, role: Role, key: string, text: string | undefined) => {
    const rival =
      role === "coordinate" ? undefined : rowOf(name, role === "parameter" ? "definition" : "parameter");
    if (rival) next = withValue(next, rival, undefined);
    if (!rowOf(name, role)) next = declare(next, name, role);
    const row = rowOf(name, role);
    const place = `${row}.${key === "value" && valueAt(next, `${row}.$set`) !== undefined ? "$set" : key}`;
    if (text !== undefined)
      next = withValue(next, place, String(Number(text)) === text ? Number(text) : text);
  };
  for (const name of proposal.coordinates) {
    set(name, "coordinate", "$start", proposal.initial[name]);
    set(name, "coordinate", "$rate", proposal.initial[rateName(next, name)]);
  }
  for (const [name, value] of Object.entries(proposal.parameters)) set(name, "parameter", "value", value);
  for (const [name, text] of Object.entries(proposal.definitions)) set(name, "definition", "formula", text);
  return next;
}
