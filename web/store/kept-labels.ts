import type { Adjustable, Description, Solver } from "../../src/package/types.ts";
import { formatNumber } from "../ui/numbers.ts";
import { symbolText, unitText } from "../ui/symbols.ts";
import { type AngleUnit, shownUnit } from "./angles.ts";
import type { KeptValues } from "./kept-values.ts";
import { methodOf } from "./methods.ts";

const MAX_NAMED = 2;
/** What solving for a start may change by rounding, as a share of the value. */
const SAME_VALUE = 1e-9;

/** A run as it was opened. The description is missing until then. */
export interface Compared {
  values: KeptValues;
  solver: Solver;
  description?: Description;
}

const adjustables = ({ parameters, initial }: Description) => [...parameters, ...initial];

/** The names of the values that were set apart, and not of those that only follow from them. */
function differences({ values, description }: Compared, live: Description): string[] {
  return (["parameters", "initial"] as const).flatMap((group) => {
    const given = values[group];
    if (given === undefined || !description) return [];
    const differs = ({ name, value }: Adjustable) => {
      const other = live[group].find((item) => item.name === name)?.value ?? value;
      return Math.abs(other - value) > SAME_VALUE * Math.abs(value);
    };
    const moved = description[group].filter(differs).map(({ name }) => name);
    const named = moved.filter((name) => Object.hasOwn(given ?? {}, name));
    return named.length > 0 ? named : moved;
  });
}

function equations(names: string[], description: Description | undefined, angles: AngleUnit): string[] {
  const items = description ? adjustables(description).filter(({ name }) => names.includes(name)) : [];
  const texts = items.slice(0, MAX_NAMED).map((item) => {
    const { unit, factor } = shownUnit(item, angles);
    const gap = unit.startsWith("°") ? "" : " ";
    return `${symbolText(item)} = ${formatNumber(factor * item.value)}${gap}${unitText(unit)}`.trim();
  });
  return items.length > MAX_NAMED ? [...texts, "…"] : texts;
}

export function solverText(solver: Solver): string {
  const { step, tolerance } = solver;
  const fineness = step === undefined ? tolerance && `, tolerance ${tolerance}` : `, step ${step} s`;
  return `${methodOf(solver).name}${fineness || ""}`;
}

/** While few values vary at all, every run states them all, and the live one too. Otherwise each states its own. */
export function labelsOf(runs: Compared[], live: Description, angles: AngleUnit) {
  const own = runs.map((run) => differences(run, live));
  const all = [...new Set(own.flat())];
  const few = all.length <= MAX_NAMED;
  return {
    live: few ? equations(all, live, angles).join(", ") : "",
    kept: runs.map(({ values, solver, description }, i) => {
      const parts = equations(few ? all : (own[i] ?? []), description, angles);
      if (values.solver !== undefined) parts.push(solverText(solver));
      return values.label ?? (parts.join(", ") || `Run ${i + 1}`);
    }),
  };
}
