import { computed, effect, type ReadonlySignal } from "@preact/signals";
import type { Solver } from "../../src/package/types.ts";
import { ANGLES } from "./angles.ts";
import { labelsOf, solverText } from "./kept-labels.ts";
import { MAX_KEPT } from "./kept-limits.ts";
import { GHOST, KEPT, type KeptValues, keptScenario } from "./kept-values.ts";
import { createOtherRun, type OtherRun, type OtherRunParts } from "./other-run.ts";
import { stableComputed } from "./stable.ts";
import { fieldsOf, type View } from "./view.ts";

const GREY = -2;
/** Palette indices, the most distinct first. Those that a body has come last. */
const COLORS = [1, 2, 3, 4, 6, 5, 7, 0];

/** How a run beside the live one is shown. */
export interface KeptLook {
  /** In `Kept.runs`, and for all but the ghost in `view.kept`. */
  place: number;
  style: "kept" | "ghost";
  label: string;
  color: number;
}

export interface Kept {
  /** One for each place, taken or not. The last is the ghost's. */
  readonly runs: OtherRun[];
  readonly ghost: OtherRun;
  /** Of the places that are taken. */
  readonly looks: ReadonlySignal<KeptLook[]>;
  /** The live run's values of what the others vary. May be empty. */
  readonly liveLabel: ReadonlySignal<string>;
  dispose(): void;
}

export const setKept = (view: View, runs: KeptValues[]) => view.set(KEPT, runs.length > 0 ? runs : undefined);

export function createKept(parts: OtherRunParts, view: View, bodyColors: () => number[]): Kept {
  const { run, clock } = parts;
  const ghost = createOtherRun<Solver>(
    parts,
    () => view.get(GHOST),
    (scenario, solver) => ({ ...scenario, solver }),
  );
  const places = Array.from({ length: MAX_KEPT }, (_, i) =>
    createOtherRun(parts, () => view.get(KEPT)[i], keptScenario),
  );
  const runs = [...places, ghost];

  const labels = stableComputed(() => {
    const live = run.description.value;
    const compared = view.get(KEPT).map((values, i) => ({
      values,
      solver: fieldsOf(keptScenario(run.physics.value, values).solver),
      description: places[i]?.motion.value?.description,
    }));
    return live ? labelsOf(compared, live, view.get(ANGLES)) : { live: "", kept: [] };
  });

  const looks = stableComputed(() => {
    const taken = bodyColors();
    const colors = [...COLORS].sort((a, b) => Number(taken.includes(a)) - Number(taken.includes(b)));
    const all = labels.value.kept.map(
      (label, place): KeptLook => ({ place, style: "kept", label, color: colors[place] ?? GREY }),
    );
    const solver = view.get(GHOST);
    if (solver) all.push({ place: MAX_KEPT, style: "ghost", label: solverText(solver), color: GREY });
    return all;
  });

  const stop = effect(() => {
    const latest = (key: "reached" | "end") => Math.max(...runs.map((other) => other[key].value));
    clock.others.value = { reached: latest("reached"), end: latest("end") };
  });

  return {
    runs,
    ghost,
    looks,
    liveLabel: computed(() => labels.value.live),
    dispose() {
      stop();
      for (const other of runs) other.dispose();
    },
  };
}
