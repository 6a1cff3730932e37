import { computed, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { Motion } from "../../../src/package/types.ts";
import { ANGLES } from "../../store/angles.ts";
import { EMBED, isHidden } from "../../store/embed.ts";
import { errorOf } from "../../store/errors.ts";
import type { Player } from "../../store/player.ts";
import { stableComputed } from "../../store/stable.ts";
import { defaultPlots } from "./default-plots.ts";
import { liveSamples } from "./live-samples.ts";
import { converter, type KeptSamples } from "./plot-figure.ts";
import { layOutPlot, type PlotContext, type PlotLayout, type Variable } from "./plot-layout.ts";
import { PLOTS, type PlotSpec, pairsOf } from "./plot-spec.ts";
import type { Samples, SamplingPlan } from "./sampling.ts";

/** Rows for each CSS pixel of a plot's width. */
const DENSITY = { least: 1.5, most: 12 };

/** A variable's value, as shown, at the time with this index. */
export type Readings = (variable: Variable, index?: number) => number;

/** What all the plots of a player share. They are sampled together, as finding a time's state is the cost. */
export interface PlotStore {
  readonly specs: ReadonlySignal<PlotSpec[]>;
  readonly context: ReadonlySignal<PlotContext | null>;
  readonly layouts: ReadonlySignal<PlotLayout[]>;
  /** By formula. */
  readonly errors: ReadonlySignal<Map<string, Error>>;
  readonly samples: ReadonlySignal<Samples | null>;
  readonly keptSamples: ReadonlySignal<KeptSamples[]>;
  /** At the time on screen: it changes every frame. */
  readonly now: ReadonlySignal<Readings>;
  /** Of the widest plot, in CSS pixels. */
  readonly width: Signal<number>;
  /** Subscribes the caller to `samples`, and not to every new motion. */
  readAt(times: number[]): Readings;
  /** Samples until the function that it returns is called. */
  start(): () => void;
}

function errorsIn(motion: Motion | null, formulas: string[]): Map<string, Error> {
  const check = (columns: string[]) => errorOf(() => motion?.sample([], columns));
  const checked = check(formulas) ? formulas.map((formula) => [formula, check([formula])] as const) : [];
  // The field would be a place in the list given to the engine, which the user never saw.
  return new Map(
    checked.flatMap(([formula, error]) => (error ? [[formula, Object.assign(error, { field: "" })]] : [])),
  );
}

function columnSignals({ run }: Player, specs: ReadonlySignal<PlotSpec[]>) {
  const wanted = stableComputed(() => [
    ...new Set(["t", ...specs.value.flatMap(pairsOf).flatMap(({ x, y }) => [x, y])]),
  ]);
  // A formula's fate depends on the model's names, so a moving slider checks nothing again.
  const names = stableComputed(() => {
    const { columns = [], parameters = [] } = run.description.value ?? {};
    return [...columns, ...parameters].map(({ name }) => name);
  });
  const errors = computed(() => errorsIn(names.value.length > 0 ? run.motion.peek() : null, wanted.value));
  return { errors, columns: stableComputed(() => wanted.value.filter((name) => !errors.value.has(name))) };
}

function contextOf({ run, view, picture, appearance }: Player): PlotContext | null {
  const description = run.description.value;
  const scene = picture.scene.value;
  return (
    description &&
    scene && {
      description,
      quantity: run.quantity,
      scene,
      palette: appearance.palette.value,
      angles: view.get(ANGLES),
    }
  );
}

/** Stable one by one, so that neither a slider nor an edit to one plot renders the others again. */
function layoutsOf(specs: ReadonlySignal<PlotSpec[]>, context: ReadonlySignal<PlotContext | null>) {
  const each: ReadonlySignal<PlotLayout | null>[] = [];
  const layoutAt = (i: number) => {
    each[i] ??= stableComputed(() => {
      const spec = specs.value[i];
      return spec && context.value ? layOutPlot(spec, context.value) : null;
    });
    return each[i].value ?? [];
  };
  return computed(() => specs.value.flatMap((_, i) => layoutAt(i)));
}

/** A `compact` player has only the plots that its embed chose. */
export function createPlotStore(player: Player, compact = false): PlotStore {
  const { run, view, clock, kept, jobs } = player;
  const context = computed(() => contextOf(player));
  const specs = stableComputed(() => {
    const description = run.description.value;
    const all = description ? (view.get(PLOTS) ?? defaultPlots(description)) : [];
    const embed = view.get(EMBED);
    return compact || isHidden(embed, "plots") ? embed.plots.flatMap((place) => all[place] ?? []) : all;
  });
  const { errors, columns } = columnSignals(player, specs);
  const width = signal(400);
  const plan = stableComputed((): SamplingPlan => {
    // In steps, so that resizing the window seldom samples again.
    const pixels = 200 * Math.ceil(Math.max(width.value, 400) / 200);
    const rows = { least: DENSITY.least * pixels, most: DENSITY.most * pixels };
    return { columns: columns.value, ...clock.shown.value, ...rows };
  });
  const main = liveSamples(run, plan, jobs);
  const others = kept.runs.map((other) => liveSamples(other, plan, jobs));

  function read(motion: Motion | null, times: number[]): Readings {
    const start = main.samples.value?.start ?? new Map();
    const rows = new Map(Object.entries(motion?.sample(times, columns.value) ?? {}));
    return (variable, index = 0) =>
      converter(variable, start)(rows.get(variable.column)?.[index] ?? Number.NaN);
  }

  const time = computed(() => Math.min(clock.time.value, run.reached.value));
  return {
    specs,
    context,
    errors,
    width,
    layouts: layoutsOf(specs, context),
    samples: main.samples,
    keptSamples: computed(() =>
      kept.looks.value.flatMap((look) => {
        const samples = others[look.place]?.samples.value;
        return samples ? [{ look, samples }] : [];
      }),
    ),
    now: computed(() => read(run.motion.value, [time.value])),
    readAt: (times) => read(run.motion.peek(), times),
    start() {
      const stops = [main, ...others].map((samples) => samples.start());
      return () => {
        for (const stop of stops) stop();
      };
    },
  };
}
