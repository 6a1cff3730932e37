import { builtInPlots } from "#presets";
import { own } from "../../../src/package/json.ts";
import type { Description, Quantity } from "../../../src/package/types.ts";
import { shownUnit } from "../../store/angles.ts";
import { MAX_CURVES, PLOTS, type PlotSpec } from "./plot-spec.ts";

const MAX_COORDINATE_PLOTS = 3;
/** What friction leaves constant. */
const LESS_FRICTION = "energy - friction_work";

export const ENERGIES: PlotSpec = { title: "Energy", y: ["kinetic", "potential", "energy"] };
export const ENERGY_ERROR: PlotSpec = { title: "Energy error", y: ["energy"], change: true, log: true };
export const CONSTRAINT_ERROR: PlotSpec = { title: "Constraint error", y: ["constraint_error"], log: true };

/** As many as a plot takes: of a long family, members from one end to the other. */
function someOf(all: Quantity[]): Quantity[] {
  if (all.length <= MAX_CURVES || !all.every(({ part }) => part?.index)) return all.slice(0, MAX_CURVES);
  const stride = (all.length - 1) / (MAX_CURVES - 1);
  return all.filter((_, i) => Math.round(Math.round(i / stride) * stride) === i);
}

function titleOf(alike: Quantity[]): string {
  if (alike.every(({ angle }) => angle)) return "Angles";
  if (alike.every(({ role }) => role === "coordinate")) return "Coordinates";
  return alike.every(({ role }) => role === "state") ? "States" : "Coordinates and states";
}

/** Typed equations have only the energy that the model defines, if any. */
export function energyPlots({ formalism, columns, frictions }: Description): PlotSpec[] {
  if (formalism !== "equations" && frictions.length > 0) {
    return [
      { ...ENERGIES, y: [...ENERGIES.y, "friction_work", LESS_FRICTION] },
      { ...ENERGY_ERROR, y: [LESS_FRICTION] },
    ];
  }
  if (formalism !== "equations") return [ENERGIES, ENERGY_ERROR];
  const y = ENERGIES.y.filter((wanted) => columns.some(({ name }) => name === wanted));
  return y.includes("energy") ? [{ ...ENERGIES, y }, ENERGY_ERROR] : [];
}

/** A built-in's own plots; for any other model the coordinates and states, one plot for each unit, and the energies. */
export function defaultPlots(description: Description): PlotSpec[] {
  const ownPlots = PLOTS.read(own(builtInPlots, description.model ?? ""));
  if (ownPlots) return ownPlots;
  const byUnit = new Map<string, Quantity[]>();
  for (const coordinate of [...description.coordinates, ...description.states]) {
    const { unit } = shownUnit(coordinate, "rad");
    byUnit.set(unit, [...(byUnit.get(unit) ?? []), coordinate]);
  }
  const coordinates = [...byUnit.values()].slice(0, MAX_COORDINATE_PLOTS).map((alike) => ({
    ...(alike.length > 1 && { title: titleOf(alike) }),
    y: someOf(alike).map(({ name }) => name),
  }));
  return [...coordinates, ...energyPlots(description).slice(0, 1)];
}
