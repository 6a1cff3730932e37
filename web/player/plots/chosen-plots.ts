// `view.embed` and `view.present` name plots by their places, so an edit that shifts the list must shift theirs too.
import type { Scenario } from "../../../src/package/types.ts";
import { EMBED } from "../../store/embed.ts";
import { fieldsOf } from "../../store/view.ts";
import type { PlotSpec } from "./plot-spec.ts";

/** A copy whose embed has the plots at these places. */
export function choosePlots(scenario: Scenario, plots: number[]): Scenario {
  const view = fieldsOf(scenario.view);
  return { ...scenario, view: { ...view, embed: { ...fieldsOf(view.embed), plots } } };
}

/** A copy less one of its plots. Where none was ever chosen, the embed has whichever comes first. */
export function withoutPlot(scenario: Scenario, all: PlotSpec[], index: number): Scenario {
  const view = fieldsOf(scenario.view);
  const changed: Record<string, unknown> = { ...view, plots: all.filter((_, place) => place !== index) };
  for (const key of ["embed", "present"]) {
    const settings = fieldsOf(view[key]);
    if (!settings.plots) continue;
    const kept = EMBED.read(settings).plots.filter((place) => place !== index);
    changed[key] = { ...settings, plots: kept.map((place) => (place > index ? place - 1 : place)) };
  }
  return { ...scenario, view: changed };
}
