// Kept runs as the document holds them: each by its differences from the scenario.

import { SOLVER_KEYS } from "#format/methods";
import { applyPatch, isObject, type JsonObject, patchBetween, sameJson } from "../../src/package/json.ts";
import type { Scenario, Solver } from "../../src/package/types.ts";
import { MAX_KEPT, MAX_LABEL } from "./kept-limits.ts";
import { fieldsOf, listOf, textOf, type ViewSetting } from "./view.ts";

/** The values are a merge patch: `null` leaves one at its default. The engine judges them. */
export interface KeptValues {
  label?: string;
  parameters?: JsonObject | null;
  initial?: JsonObject | null;
  solver?: JsonObject | null;
}

function readKept(raw: unknown): KeptValues | undefined {
  if (!isObject(raw)) return undefined;
  const label = textOf(raw.label, MAX_LABEL);
  const parts = ["parameters", "initial", "solver"].filter((key) => raw[key] === null || isObject(raw[key]));
  return { ...(label && { label }), ...Object.fromEntries(parts.map((key) => [key, raw[key]])) };
}

export const KEPT: ViewSetting<KeptValues[]> = {
  key: "kept",
  read: (raw) => listOf(raw, MAX_KEPT, readKept),
};

/** A run that keeps only its solver, and follows every other value. */
export const GHOST: ViewSetting<Solver | undefined> = {
  key: "ghost",
  read(raw) {
    const fields = fieldsOf(raw);
    if (!textOf(fields.method)) return undefined;
    const given = SOLVER_KEYS.filter((key) => typeof fields[key] === "number" || textOf(fields[key]));
    return Object.fromEntries(given.map((key) => [key, fields[key]]));
  },
};

/** An empty `initial` starts from zeros, so it is not the same as none. */
function valuesIn({ parameters = {}, initial, solver = {} }: Partial<Scenario>) {
  return { parameters, initial, solver };
}

export function keptScenario(scenario: Scenario, { label: _, ...patch }: KeptValues): Scenario {
  return { ...scenario, ...valuesIn(applyPatch(valuesIn(scenario), patch)) };
}

/** `after`, with its kept runs' differences rewritten, so that they keep the values that they had `before`. */
export function holdingKept(before: Scenario, after: Scenario): Scenario {
  const [was, view] = [fieldsOf(before.view), fieldsOf(after.view)];
  const untouched = view.kept && sameJson(was.kept, view.kept) && sameJson(before.model, after.model);
  if (!untouched || sameJson(valuesIn(before), valuesIn(after))) return after;
  const kept = KEPT.read(view.kept).map((run) => ({
    ...(run.label && { label: run.label }),
    ...patchBetween(valuesIn(after), valuesIn(keptScenario(before, run))),
  }));
  return { ...after, view: { ...view, kept } };
}
