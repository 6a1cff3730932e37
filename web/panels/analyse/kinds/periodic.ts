import type { PeriodicResult } from "../../../../src/package/analysis-types.ts";
import { periodicTable } from "../../../../src/package/tables.ts";
import { colorOf } from "../../../store/appearance.ts";
import type { Figure } from "../../../ui/chart/figure.ts";
import { formatNumber } from "../../../ui/numbers.ts";
import { defineAnalysis, type ReportContext, type Work } from "../analysis.ts";
import { toTheEnd } from "../work/steps.ts";
import { askOrbit, mainRate } from "./fields.ts";
import { shownOf } from "./shown.ts";

const ROWS = 1200;
/** A smaller part of a multiplier is the error of its differences. */
const ROUNDING = 1e-10;
const PICTURES: ["orbit" | "multipliers", string][] = [
  ["orbit", "The orbit"],
  ["multipliers", "Its multipliers"],
];

interface Orbit extends PeriodicResult {
  plane: [string, string];
  curve: [Float64Array, Float64Array];
}

function orbitFigure({ plane, curve }: Orbit, context: ReportContext): Figure {
  const { palette } = context;
  const [across, up] = [shownOf(plane[0], context), shownOf(plane[1], context)];
  const [x, y] = [across.scale(curve[0]), up.scale(curve[1])];
  return {
    palette,
    x: { label: across.label },
    y: { label: up.label },
    series: [
      { name: "orbit", x, y, color: colorOf(palette, 0) },
      {
        name: "start",
        x: x.slice(0, 1),
        y: y.slice(0, 1),
        color: colorOf(palette, 1),
        points: true,
        size: 7,
      },
    ],
  };
}

function multiplierFigure({ multipliers }: Orbit, { palette }: ReportContext): Figure {
  const angles = Array.from({ length: 129 }, (_, i) => (Math.PI * i) / 64);
  const [x, y] = [multipliers.map(([re]) => re), multipliers.map(([, im]) => im)];
  return {
    palette,
    equal: true,
    x: { label: "real part" },
    y: { label: "imaginary part" },
    series: [
      { name: "unit circle", x: angles.map(Math.cos), y: angles.map(Math.sin), color: palette.grey },
      { name: "multipliers", x, y, color: colorOf(palette, 1), points: true, size: 7 },
    ],
  };
}

function summaryOf(orbit: Orbit, context: ReportContext): string {
  const { period, stability, isEquilibrium, plane, amplitudes, phases } = orbit;
  const verdict = stability === "neutral" ? "neutrally stable" : stability;
  if (isEquilibrium) return `This is an equilibrium, and it is ${verdict}.`;
  const shown = shownOf(plane[0], context);
  const [amplitude, phase] = [amplitudes[plane[0]], phases[plane[0]]] as [number, number];
  const lag =
    context.angles === "deg" ? `${formatNumber((phase * 180) / Math.PI)}°` : `${formatNumber(phase)} rad`;
  return `The orbit has a period of ${formatNumber(period, 8)} s, and is ${verdict}. The first harmonic of ${shown.text} has the amplitude ${shown.format(amplitude)} and lags by ${lag}.`;
}

export const periodic = defineAnalysis({
  title: "Periodic orbit",
  about:
    "The motion nearest to the start that repeats exactly, stable or not. A multiplier above 1 in size makes it unstable.",
  examples: ["lab/unstable-orbit"],

  options: (form, subject) => ({
    request: askOrbit(form, subject),
    across: form.text("x", "Across", subject.description.mainPosition, {
      heading: "Picture",
      path: "columns",
    }),
    up: form.text("y", "Up", mainRate(subject.description) || "t"),
    picture: form.choice("show", "Show", "orbit", PICTURES),
  }),

  *work({ request, across, up }, { player: { engine }, scenario }): Work<Orbit> {
    const found = yield* toTheEnd(engine.job("periodic", scenario, { ...request, columns: [across, up] }));
    // The event that is the section may be one that stops.
    const events = found.scenario.events?.map((event) => ({ ...event, stop: false }));
    const motion = engine.open({ ...found.scenario, events });
    try {
      for (let slice = 0; !motion.advance(found.period, slice); ) slice = yield { share: 0.95 };
      const times = Array.from({ length: ROWS + 1 }, (_, i) => found.period * (i / ROWS));
      const sample = (name: string) => Object.values(motion.sample(times, [name]))[0] as Float64Array;
      const result: Orbit = { ...found, plane: [across, up], curve: [sample(across), sample(up)] };
      yield { share: 1, finished: true, result: () => result };
    } finally {
      motion.dispose();
    }
  },

  report(orbit, { picture }, context) {
    const { initial, parameters } = orbit.scenario;
    const play = () => context.play({ initial, ...(parameters && { parameters }) });
    const text = (part: number) => formatNumber(Math.abs(part) < ROUNDING ? 0 : part, 6);
    return {
      summary: summaryOf(orbit, context),
      figure: (picture === "orbit" ? orbitFigure : multiplierFigure)(orbit, context),
      picker: {
        action: "play the orbit",
        steps: [0, 0],
        targetAt: () => ({
          at: [Number.NaN, Number.NaN],
          text: `Period ${formatNumber(orbit.period, 6)} s`,
          play,
        }),
      },
      findings: {
        label: "Multipliers",
        head: ["Multiplier", "Size", "Real part", "Imaginary part"],
        rows: orbit.multipliers.map(([re, im], i) => ({
          cells: [String(i + 1), text(Math.hypot(re, im)), text(re), text(im)],
        })),
      },
      table: () => periodicTable(orbit),
      notes: orbit.warnings,
    };
  },
});
