import type { Motion, Scenario } from "../../../src/package/types.ts";
import { errorOf } from "../../store/errors.ts";
import type { CorePlayer } from "../../store/player.ts";
import { fieldsOf } from "../../store/view.ts";
import { withoutPlot } from "./chosen-plots.ts";
import { PLOTS, type PlotSpec, pairsOf } from "./plot-spec.ts";

function lessLostCurves(spec: PlotSpec, before: Motion, after: Motion): PlotSpec {
  const kept = pairsOf(spec).filter(({ x, y }) => {
    const fails = (motion: Motion) => errorOf(() => motion.sample([0], [x, y]));
    return !fails(after) || fails(before);
  });
  return { ...spec, y: kept.map(({ y }) => y), ...(Array.isArray(spec.x) && { x: kept.map(({ x }) => x) }) };
}

/** A scenario with other ranges, less the curves of members that it no longer has. */
export function withSurvivingPlots({ engine, run }: CorePlayer, scenario: Scenario): Scenario {
  const view = fieldsOf(scenario.view);
  const plots = PLOTS.read(view.plots);
  const before = run.motion.peek();
  if (!plots || !before || typeof scenario.model === "string") return scenario;
  let left = plots;
  // One that cannot start keeps its plots.
  errorOf(() => {
    const after = engine.open(scenario);
    left = plots.map((spec) => lessLostCurves(spec, before, after));
    after.dispose();
  });
  if (left.every(({ y }, i) => y.length === plots[i]?.y.length)) return scenario;
  let changed: Scenario = { ...scenario, view: { ...view, plots: left } };
  for (let i = left.length - 1; i >= 0; i--) {
    if (left[i]?.y.length !== 0) continue;
    changed = withoutPlot(changed, left, i);
    left = left.filter((_, place) => place !== i);
  }
  return changed;
}
