import type { Description, QuantityRole } from "../../../../src/package/types.ts";
import { isPosition } from "../../../store/amounts.ts";
import { symbolText } from "../../../ui/symbols.ts";
import { CONSTRAINT_ERROR, energyPlots } from "../default-plots.ts";
import { MAX_CURVES, type PlotSpec } from "../plot-spec.ts";

const MAX_PORTRAITS = 6;

export interface Choice {
  label: string;
  spec: PlotSpec;
}

/** The ready plots that mean something for this model. */
export function choicesFor(description: Description): Choice[] {
  const { columns, initial, constraints, formalism } = description;
  const allOf = (title: string, wanted: QuantityRole): PlotSpec[] => {
    // One for each owner, as a named constraint's multiplier has two names.
    const byOwner = new Map<string, string>();
    for (const { role, owner, name } of columns)
      if (role === wanted && !byOwner.has(owner)) byOwner.set(owner, name);
    return byOwner.size > 0 ? [{ title, y: [...byOwner.values()].slice(0, MAX_CURVES) }] : [];
  };
  const everyOf = (title: string, wanted: QuantityRole): PlotSpec[] => {
    const y = columns.filter(({ role }) => role === wanted).map(({ name }) => name);
    return y.length > 0 ? [{ title, y: y.slice(0, MAX_CURVES) }] : [];
  };
  const ready = [
    ...energyPlots(description),
    ...(constraints > 0 ? [CONSTRAINT_ERROR, ...allOf("Constraint forces", "reaction")] : []),
    ...allOf("Multipliers", "multiplier"),
    ...allOf("Contact forces", "contact-force"),
    ...everyOf("Friction", "friction"),
    ...everyOf("Slip", "slip"),
    ...allOf("Momenta", "momentum"),
  ];
  const positions = initial.filter(isPosition);
  const portraits = positions.slice(0, MAX_PORTRAITS).map((x) => {
    const momentum = columns.find(({ role, owner }) => role === "momentum" && owner === x.name);
    const y = formalism === "hamiltonian" && momentum ? momentum.name : x.rate;
    return {
      label: `Phase portrait of ${symbolText(x)}`,
      spec: { title: "Phase portrait", x: x.name, y: [y] },
    };
  });
  return [...ready.map((spec) => ({ label: spec.title ?? "", spec })), ...portraits];
}
