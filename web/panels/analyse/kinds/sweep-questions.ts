// A sweep that asks questions in place of a measure.

import { ScenarioError } from "../../../../src/package/errors.ts";
import type { Palette } from "../../../../src/package/stage-types.ts";
import { colorOf } from "../../../store/appearance.ts";
import type { Series } from "../../../ui/chart/figure.ts";
import type { Report, ReportContext, Subject, WorkContext } from "../analysis.ts";
import { type Form, listIn } from "../form.ts";
import { ANALYSIS } from "../setting.ts";
import type { Grid } from "../work/grid.ts";
import { describeQuestions, type Question, shownQuestion, standardQuestion } from "./questions.ts";
import { type Shown, shownAs } from "./shown.ts";

/** The choice of measure that stands for questions. */
export const ASK = "ask";

export interface Asked {
  measured: string[];
  /** Drawn as lines, over points for the others. */
  theory: string[];
}

/** A question's value in each cell. */
export interface Curve {
  name: string;
  shown: Shown;
  values: Float64Array;
  theory: boolean;
}

export function askQuestions(form: Form, subject: Subject): Asked {
  const measured = [...new Set(listIn(form.text("ask", "Questions", standardQuestion(subject))))];
  const theory = form.has("y")
    ? []
    : listIn(form.text("theory", "Theory", "", { hint: "a formula to compare" }));
  return { measured, theory: theory.filter((formula) => !measured.includes(formula)) };
}

/** The engine takes one list, and a mistake must be reported at its own box. */
export function describeAsked({ measured, theory }: Asked, context: WorkContext): Question[] {
  const questions = describeQuestions(measured, context);
  if (theory.length === 0) return questions;
  try {
    // A theory with plain numbers in it has no unit of its own.
    const unit = questions[0]?.unit ?? "";
    return [
      ...questions,
      ...describeQuestions(theory, context).map((item) => ({ ...item, unit: item.unit || unit })),
    ];
  } catch (error) {
    throw error instanceof ScenarioError ? new ScenarioError({ ...error, field: "theory" }) : error;
  }
}

export function curvesOf(
  grid: Grid,
  questions: Question[],
  theory: string[],
  context: ReportContext,
): Curve[] {
  return questions.map((question) => ({
    name: question.name,
    shown: shownQuestion(question, context),
    values: grid.answers?.[question.name] as Float64Array,
    theory: theory.includes(question.name),
  }));
}

/** What the curves have in common, for their axis. */
export function shownTogether(curves: Curve[]): Shown {
  const measured = curves.filter(({ theory }) => !theory).map(({ shown }) => shown);
  const text = measured.map((shown) => shown.text).join(", ");
  const units = new Set(measured.map(({ unit }) => unit));
  return units.size === 1
    ? shownAs(text, measured[0]?.unit ?? "")
    : { ...shownAs(text, ""), label: measured.map(({ label }) => label).join(", ") };
}

/** A map shows one question. All are computed, so the choice is no option, and starts no work. */
export function chooseCurve(
  curves: Curve[],
  { player }: ReportContext,
): { curve: Curve; offers: Report["offers"] } {
  const { shown } = player.view.get(ANALYSIS).values;
  const chosen = Math.max(0, curves.map(({ name }) => name).indexOf(String(shown)));
  const items = curves.map(({ name, shown: { text } }) => ({ text, settings: { shown: name } }));
  return {
    curve: curves[chosen] as Curve,
    offers: curves.length > 1 ? { title: "Colour by", chosen, items } : undefined,
  };
}

export function curveSeries(curves: Curve[], grid: Grid, across: Shown, palette: Palette): Series[] {
  const known = (values: Float64Array) => values.filter((_, cell) => grid.known[cell]);
  const x = across.scale(known(grid.x));
  const compared = curves.some(({ theory }) => theory);
  const size = grid.x.length > 150 ? 1 : 3;
  return curves.flatMap(({ shown, values, theory }, i) => {
    const line = {
      name: curves.length > 1 ? shown.label : "",
      x,
      y: shown.scale(known(values)),
      color: colorOf(palette, i),
    };
    if (theory) return { ...line, name: `theory: ${shown.text}`, size: 1.25 };
    return compared
      ? { ...line, points: true, size: size + 2 }
      : [line, { ...line, name: "", points: true, size }];
  });
}

export function curveReadings(curves: Curve[], cell: number): string {
  const reading = ({ shown, values, theory }: Curve) => {
    const value = values[cell] as number;
    return `${theory ? "theory" : shown.text} ${Number.isNaN(value) ? "has no value" : `= ${shown.format(value)}`}`;
  };
  return curves.map(reading).join(", ");
}
