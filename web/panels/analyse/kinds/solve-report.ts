import type { SolveResult } from "../../../../src/package/analysis-types.ts";
import { rowTable } from "../../../../src/package/tables.ts";
import type { Amount } from "../../../../src/package/types.ts";
import { colorOf } from "../../../store/appearance.ts";
import type { Figure } from "../../../ui/chart/figure.ts";
import type { Report, ReportContext } from "../analysis.ts";
import type { Grid } from "../work/grid.ts";
import { type Question, shownQuestion } from "./questions.ts";
import { shownAdjustable } from "./shown.ts";

const DIGITS = 7;

export interface Varied {
  /** Of its setting. */
  key: string;
  name: string;
  from: Amount;
  to: Amount;
}

export interface Posed {
  goal: "want" | "maximize" | "minimize";
  questions: string[];
  varied: Varied[];
}

export interface Solved {
  solution: SolveResult;
  /** The first thing wanted, or the two sides of it, over the range of the first value. */
  questions: Question[];
  grid: Grid;
}

const MARKS: Record<SolveResult["kind"], string> = {
  solution: "solution",
  change: "change",
  best: "best",
  end: "best, but no peak",
};

function figureOf({ solution, questions, grid }: Solved, name: string, context: ReportContext): Figure {
  const { palette } = context;
  const across = shownAdjustable(name, context);
  const known = (values: Float64Array) => values.filter((_, cell) => grid.known[cell]);
  const unit = questions.find((question) => question.unit)?.unit ?? "";
  const sides = questions.map((question) => shownQuestion({ ...question, unit }, context));
  const ends = [...across.scale([grid.x[0] as number, grid.x.at(-1) as number])];
  return {
    palette,
    x: { label: across.label, range: [Math.min(...ends), Math.max(...ends)] },
    y: { label: sides[0]?.label ?? "" },
    series: sides.map((side, i) => ({
      name: sides.length > 1 ? side.text : "",
      x: across.scale(known(grid.x)),
      y: side.scale(known(grid.answers?.[questions[i]?.name ?? ""] as Float64Array)),
      color: colorOf(palette, i),
      dash: i > 0 ? [6, 4] : undefined,
    })),
    marks: [{ x: across.factor * (solution.values[name] as number), label: MARKS[solution.kind] }],
  };
}

export function solveReport(solved: Solved, { varied }: Posed, context: ReportContext): Report {
  const { values, summary, scenario, warnings, kind } = solved.solution;
  const settings = Object.entries(values).map(([name, value]) => {
    const shown = shownAdjustable(name, context);
    return `${shown.text} = ${shown.format(value, DIGITS)}`;
  });
  // Default ranges follow the scenario's values, which adopting changes.
  const ranges = varied.flatMap(({ key, from, to }) => [
    [`${key}From`, from],
    [`${key}To`, to],
  ]);
  const changes = Object.entries({ parameters: scenario.parameters, initial: scenario.initial });
  return {
    summary,
    figure: figureOf(solved, varied[0]?.name ?? "", context),
    adoption: {
      text: settings.join(", "),
      adopt: () =>
        context.play(
          Object.fromEntries(changes.filter(([, group]) => group !== undefined)),
          Object.fromEntries(ranges),
        ),
    },
    table: () => rowTable(values),
    // The first warning of a best value that is no peak is in the summary too.
    notes: warnings.slice(kind === "end" ? 1 : 0),
  };
}
