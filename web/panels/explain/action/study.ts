import { batch, computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type {
  HandleValues,
  Relaxation,
  Trial,
  TrialPath,
  TrialPaths,
} from "../../../../src/package/action-types.ts";
import { prefersReducedMotion } from "../../../store/appearance.ts";
import type { Player } from "../../../store/player.ts";
import { stableComputed } from "../../../store/stable.ts";
import { relaxingAt } from "./relaxing.ts";
import { TRIAL, type TrialSetting } from "./setting.ts";

/** The end's slider has this many steps, of which the first is the shortest span. */
export const END_STEPS = 200;
const RELAXING_MILLISECONDS = 2200;
/** Enough for any plot, and short in a link. */
const DIGITS = 5;
/** The ends that are tried for seeing past the first focus, in times of it. */
const PAST_FOCUS = [1.35, 1.7, 2.2];
/** More would crowd the plot. */
const FEW_HANDLES = 11;

export type Path = Required<TrialPath>;
export type Outcome = Pick<Relaxation, "method" | "arrival"> | "no lower path";

/** The trial path of one motion, and what can be done to it. */
export interface Study {
  readonly paths: TrialPaths;
  readonly coordinate: ReadonlySignal<string>;
  /** The document's. */
  readonly path: ReadonlySignal<Path>;
  /** What is on screen: that path, or one on its way as it relaxes. */
  readonly shown: ReadonlySignal<Path>;
  readonly trial: ReadonlySignal<Trial>;
  /** The method, while the path relaxes. */
  readonly relaxing: ReadonlySignal<Relaxation["method"] | null>;
  /** Of the last button, until the path changes. */
  readonly outcome: ReadonlySignal<Outcome | null>;
  /** While a handle is held, the name under which its moves undo as one. */
  readonly grip: Signal<string | undefined>;
  change(setting: TrialSetting, gesture?: string): void;
  move(path: Path, gesture?: string): void;
  relax(): void;
  /** Moves the end past the first focus, if it is not there yet. */
  findLower(): void;
}

function rounded(offsets: HandleValues): HandleValues {
  const lists = Object.entries(offsets).filter(([, list]) => list.some((offset) => offset !== 0));
  return Object.fromEntries(
    lists.map(([name, list]) => [name, list.map((x) => Number(x.toPrecision(DIGITS)))]),
  );
}

/** The coordinate on whose plot the two paths look furthest apart. */
function mostChanged({ offsets, curves }: Trial): string | undefined {
  const spread = (values: ArrayLike<number> = []) =>
    Math.max(...Array.from(values)) - Math.min(...Array.from(values));
  const shares = Object.entries(offsets).map(([name, list]) => {
    const apart = spread([0, ...list]);
    return { name, share: apart / (apart + spread(curves.truth[name])) || 0 };
  });
  return shares.sort((a, b) => b.share - a.share)[0]?.name;
}

/** `isOpen` turns false before `paths` is disposed of. */
export function createStudy({ view, jobs }: Player, paths: TrialPaths, isOpen: () => boolean): Study {
  const { coordinates, longest } = paths;
  const end = computed(() => {
    const wanted = view.get(TRIAL).end;
    return wanted === undefined ? paths.usualEnd : Math.min(Math.max(wanted, longest / END_STEPS), longest);
  });
  const given = stableComputed(() => view.get(TRIAL).offsets);
  const path = computed((): Path => {
    if (!given.value) return paths.example(end.value);
    const known = Object.entries(given.value).filter(([name]) => coordinates.includes(name));
    return { end: end.value, offsets: Object.fromEntries(known) };
  });
  // Each counts only for the path that it was made for, so that any edit or undo ends it.
  const moving = signal<{ of: Path; now: Path; method: Relaxation["method"] } | null>(null);
  const said = signal<{ of: Path; outcome: Outcome } | null>(null);
  const onItsWay = computed(() => (moving.value?.of === path.value ? moving.value : null));

  const shown = computed(() => onItsWay.value?.now ?? path.value);

  const change = (setting: TrialSetting, gesture?: string) =>
    view.set(TRIAL, { ...view.get(TRIAL), ...setting }, gesture);
  const move = ({ offsets }: Path, gesture?: string) => change({ offsets: rounded(offsets) }, gesture);

  function relax() {
    const of = path.peek();
    const { steps, method, arrival } = paths.relax(of);
    const finish = () =>
      batch(() => {
        moving.value = null;
        move(steps.at(-1) ?? of);
        said.value = { of: path.peek(), outcome: { method, arrival } };
      });
    if (prefersReducedMotion()) return finish();
    const at = relaxingAt(steps);
    let start: number | undefined;
    moving.value = { of, now: of, method };
    jobs.start((_, frameTime) => {
      if (!isOpen()) return true;
      start ??= frameTime;
      const share = (frameTime - start) / RELAXING_MILLISECONDS;
      const overtaken = path.peek() !== of;
      if (overtaken) moving.value = null;
      else if (share < 1) moving.value = { of, now: at(share), method };
      else finish();
      return overtaken || share >= 1;
    });
  }

  function findLower() {
    const [focus = longest] = paths.foci;
    const later = PAST_FOCUS.map((times) => Math.min(Number((times * focus).toPrecision(3)), longest));
    const handlesOf = (found: Path | null) => Object.values(found?.offsets ?? {})[0]?.length ?? Infinity;
    let lower: Path | null = null;
    for (const tried of end.peek() > focus ? [end.peek()] : later) {
      const found = paths.lower(tried);
      if (handlesOf(found) < handlesOf(lower)) lower = found;
      if (handlesOf(lower) <= FEW_HANDLES) break;
    }
    if (lower)
      change({
        end: lower.end,
        offsets: rounded(lower.offsets),
        coordinate: mostChanged(paths.trial(lower)),
      });
    else said.value = { of: path.peek(), outcome: "no lower path" };
  }

  return {
    paths,
    path,
    coordinate: computed(
      () => coordinates.find((name) => name === view.get(TRIAL).coordinate) ?? paths.mainCoordinate,
    ),
    shown,
    trial: computed(() => paths.trial(shown.value)),
    relaxing: computed(() => onItsWay.value?.method ?? null),
    outcome: computed(() => (said.value?.of === path.value ? said.value.outcome : null)),
    grip: signal(),
    change,
    move,
    relax,
    findLower,
  };
}
