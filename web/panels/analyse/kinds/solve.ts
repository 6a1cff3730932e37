import type { SolveOptions, SweepOptions } from "../../../../src/package/analysis-types.ts";
import { ScenarioError } from "../../../../src/package/errors.ts";
import type { Amount } from "../../../../src/package/types.ts";
import { sliderRange } from "../../../player/values/slider-range.ts";
import { shownUnit } from "../../../store/angles.ts";
import { defineAnalysis, type Subject, type Work, type WorkContext } from "../analysis.ts";
import { type Form, listIn } from "../form.ts";
import { withSteps } from "../work/steps.ts";
import { sweepWork } from "../work/sweep-work.ts";
import { choicesOf } from "./fields.ts";
import { describeQuestions, standardQuestion } from "./questions.ts";
import { type Posed, type Solved, solveReport, type Varied } from "./solve-report.ts";

const MAX_VARIED = 6;
const CURVE_POINTS = 61;
/** The search's part of the progress. The curve that is drawn through its result has the rest. */
const SEARCH_SHARE = 0.7;
const GOALS: [Posed["goal"], string][] = [
  ["want", "Meet a target"],
  ["maximize", "Make greatest"],
  ["minimize", "Make least"],
];

/** The settings of the second value are `vary2`, `vary2From` and `vary2To`. */
function askVaried(form: Form, { description }: Subject, earlier: Varied[]): Varied | undefined {
  const key = `vary${earlier.length + 1}`;
  const items = [...description.parameters, ...description.initial].filter(
    ({ name, whole }) => !whole && !earlier.some((other) => other.name === name),
  );
  const isFirst = earlier.length === 0;
  const none: [string, string][] = isFirst ? [] : [["", "Nothing"]];
  const name = form.choice(
    key,
    "Vary",
    isFirst ? (items[0]?.name ?? "") : "",
    [...none, ...choicesOf(items)],
    {
      heading: `Value ${earlier.length + 1}`,
      resets: [`${key}From`, `${key}To`],
    },
  );
  const item = items.find((candidate) => candidate.name === name);
  if (!item) return undefined;
  const { min, max } = sliderRange(item, description.initial.includes(item));
  const end = (title: string, standard: Amount) =>
    form.amount(key + title, title, standard, { unit: shownUnit(item, "rad").unit, angular: item.angular });
  return { key, name, from: end("From", min), to: end("To", max) };
}

/** The two sides of an equation; anything else is one question. */
const sidesOf = (wanted: string) => wanted.split(/(?<![<>=!])=(?!=)/).map((side) => side.trim());

function* search({ goal, questions, varied }: Posed, { player, scenario }: WorkContext) {
  const vary = varied.map(({ name, from, to }) => `${name}=${from}:${to}`);
  const options = { vary, [goal]: goal === "want" ? questions : questions[0] } as SolveOptions;
  const job = player.engine.job("solve", scenario, options);
  try {
    for (let slice = 0; !job.advance(slice); ) slice = yield { share: SEARCH_SHARE * job.progress };
    return job.result();
  } finally {
    job.dispose();
  }
}

export const solve = defineAnalysis({
  title: "Solve",
  about:
    "The values that meet a target, such as range = 20, at which a condition changes, or that give the best result. Part several equations by semicolons, and vary as many values.",
  examples: ["gallery/cliff-throw"],

  options(form, subject): Posed {
    const goal = form.choice("goal", "Goal", form.has("want") ? "want" : "maximize", GOALS);
    const standard = standardQuestion(subject);
    const questions =
      goal === "want"
        ? listIn(form.text("want", "Want", "", { hint: `such as ${standard} = 1` }))
        : [form.text("best", "Question", standard, { path: goal })];
    const varied: Varied[] = [];
    while (varied.length < MAX_VARIED) {
      const next = askVaried(form, subject, varied);
      if (!next) break;
      varied.push(next);
    }
    return { goal, questions, varied };
  },

  *work(posed, context): Work<Solved> {
    const [[first], [wanted]] = [posed.varied, posed.questions];
    if (!first) throw new Error("This system has no value that can vary.");
    if (wanted === undefined) {
      const reason = `type an equation, such as ${standardQuestion(context)} = 1, or a condition`;
      throw new ScenarioError({ field: "want", reason });
    }
    const solution = yield* search(posed, context);
    const around = { ...context, scenario: solution.scenario };
    const ask = [...new Set(sidesOf(wanted))];
    const questions = describeQuestions(ask, around);
    const request: SweepOptions = {
      x: { name: first.name, from: first.from, to: first.to, count: CURVE_POINTS },
      ask,
    };
    yield* withSteps(sweepWork(request, around), ({ share, finished, result }) => ({
      share: SEARCH_SHARE + (1 - SEARCH_SHARE) * share,
      finished,
      result: result && (() => ({ solution, questions, grid: result() })),
    }));
  },

  report: solveReport,
});
