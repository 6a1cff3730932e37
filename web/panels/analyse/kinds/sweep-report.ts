import type { SweepAxis, SweepMeasure, SweepOptions } from "../../../../src/package/analysis-types.ts";
import { type SweepCell, sweepTable } from "../../../../src/package/tables.ts";
import type { Amount } from "../../../../src/package/types.ts";
import type { Picker, Report, ReportContext } from "../analysis.ts";
import type { Grid } from "../work/grid.ts";
import type { Question } from "./questions.ts";
import { counted, type Shown, shownAdjustable, shownAs, shownOf } from "./shown.ts";
import { lineFigure, mapFigure, type Sweep } from "./sweep-figure.ts";

import { type Asked, chooseCurve, curveReadings, curvesOf, shownTogether } from "./sweep-questions.ts";

export interface Swept {
  grid: Grid;
  /** None with a measure. */
  questions: Question[];
}

interface Options {
  request: SweepOptions;
  asked?: Asked;
  duration: Amount;
  logColors: boolean;
}

const ADJECTIVES = { max: "largest ", min: "least ", mean: "mean ", final: "final ", section: "" };

function shownOrbit(read: string | undefined, of: Shown, { angles }: ReportContext): Shown {
  if (read === "period") return shownAs("period", "s");
  if (read === "multiplier") return shownAs("largest multiplier", "");
  if (read === "phase") return shownAs(`phase of ${of.text}`, angles, angles === "deg" ? 180 / Math.PI : 1);
  return { ...of, text: `amplitude of ${of.text}`, label: `amplitude of ${of.label}` };
}

function shownMeasure(measure: SweepMeasure, context: ReportContext): Shown {
  if (measure.kind === "lyapunov") return shownAs("λ", "1/s");
  if (measure.kind === "event") return shownAs("time of the event", "s");
  if (measure.kind === "eigenvalues") return shownAs("real parts of the eigenvalues", "1/s");
  const of = shownOf(measure.of ?? "", context);
  if (measure.kind === "periodic") return shownOrbit(measure.read, of, context);
  if (measure.kind === "period") return shownAs(`period of ${of.text}`, "s");
  const adjective = ADJECTIVES[measure.kind];
  return { ...of, text: adjective + of.text, label: adjective + of.label };
}

function nearest(values: Float64Array, wanted: number): number {
  const distance = (i: number) => Math.abs((values[i] as number) - wanted);
  return values.reduce((best, _, i) => (distance(i) < distance(best) ? i : best), 0);
}

function readingOf({ grid, request, measured, curves }: Sweep, cell: number): string {
  const value = grid.values[cell] as number;
  if (!grid.known[cell]) return "not computed yet";
  if (grid.failures.has(cell)) return `failed. ${grid.failures.get(cell)}`;
  if (curves.length > 0) return curveReadings(curves, cell);
  if (request.measure?.kind === "section") return counted(value, "point");
  return Number.isNaN(value)
    ? request.measure?.kind === "event"
      ? "never"
      : "no value"
    : measured.format(value);
}

/** Default ranges follow the scenario's values, which playing a cell changes. */
const pinned = (key: string, axis?: SweepAxis) =>
  axis && { [`${key}From`]: axis.from, [`${key}To`]: axis.to };

function pickerOf(sweep: Sweep, { request, duration }: Options, context: ReportContext): Picker {
  const { grid, across, up } = sweep;
  const { x, y } = grid;
  function play(cell: number) {
    const run = context.player.engine.sweepScenario(context.scenario, request, cell);
    const changes = Object.entries({ parameters: run.parameters, initial: run.initial, duration });
    const given = Object.fromEntries(changes.filter(([, value]) => value !== undefined));
    context.play(given, { ...pinned("x", request.x), ...pinned("y", request.y) });
  }
  return {
    action: "open a run",
    steps: [x.length, y?.length ?? 0],
    targetAt(point) {
      const i = nearest(x, point[0] / across.factor);
      const j = y && up ? nearest(y, point[1] / up.factor) : 0;
      const [atX, atY] = [x[i] as number, y?.[j] ?? Number.NaN];
      const cell = j * x.length + i;
      const place = `${across.text} = ${across.format(atX, 5)}${up ? `, ${up.text} = ${up.format(atY, 5)}` : ""}`;
      return {
        at: [atX * across.factor, atY * (up?.factor ?? 1)],
        text: `${place}: ${readingOf(sweep, cell)}`,
        play: () => play(cell),
      };
    },
  };
}

function computedCells({ values, points, failures }: Grid, known: Uint8Array): SweepCell[] {
  return [...values].flatMap((value, cell) =>
    known[cell] ? { cell, readings: points.get(cell) ?? [value], failed: failures.has(cell) } : [],
  );
}

export function sweepReport({ grid, questions }: Swept, options: Options, context: ReportContext): Report {
  const { request, asked, logColors } = options;
  const all = curvesOf(grid, questions, asked?.theory ?? [], context);
  const choice = asked && request.y ? chooseCurve(all, context) : undefined;
  const curves = choice ? [choice.curve] : all;
  const sweep: Sweep = {
    grid,
    request,
    palette: context.palette,
    across: shownAdjustable(request.x.name, context),
    up: request.y && shownAdjustable(request.y.name, context),
    measured: request.measure
      ? shownMeasure(request.measure, context)
      : (choice?.curve.shown ?? shownTogether(curves)),
    curves,
  };
  // Workers answer after a stop too, and the table must be of the runs that are drawn and counted.
  const known = grid.known.slice();
  const { size: failed } = grid.failures;
  const columns = asked ? curves.map(({ values }) => values) : [grid.values];
  const empty =
    known.filter((done, cell) => done && columns.some((values) => Number.isNaN(values[cell]))).length -
    failed;
  const noteOf = (reasons: Map<number, string>, verdict: string) => {
    const first = [...reasons.keys()].reduce((a, b) => Math.min(a, b), Number.POSITIVE_INFINITY);
    return reasons.size > 0
      ? [`${counted(reasons.size, "run")} ${verdict}. The first: ${reasons.get(first)}`]
      : [];
  };
  const lacking = request.measure?.kind === "event" ? "never reach the event" : "have no such value";
  const against = `${sweep.across.text}${sweep.up ? ` and ${sweep.up.text}` : ""}`;
  return {
    summary: `${counted(grid.count, "run")}: ${sweep.measured.text} against ${against}.${empty > 0 ? ` Of them, ${empty.toLocaleString("en")} ${lacking}.` : ""}`,
    figure: grid.y ? mapFigure(sweep, logColors) : lineFigure(sweep),
    offers: choice?.offers,
    picker: pickerOf(sweep, options, context),
    table: () => sweepTable(request, grid, computedCells(grid, known)),
    notes: [
      ...noteOf(grid.failures, "failed"),
      ...noteOf(grid.doubts, "gave a doubtful value"),
      ...grid.warnings,
    ],
  };
}
