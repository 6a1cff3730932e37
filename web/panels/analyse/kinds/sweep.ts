import { OPTIONS } from "#format/analyses";
import type { SweepAxis, SweepMeasure, SweepOptions } from "../../../../src/package/analysis-types.ts";
import type { Key, KeysOf } from "../../../../src/package/format-types.ts";
import type { JsonObject } from "../../../../src/package/json.ts";
import { sliderRange } from "../../../player/values/slider-range.ts";
import { shownUnit } from "../../../store/angles.ts";
import { defineAnalysis, type Subject, type Work } from "../analysis.ts";
import type { Form } from "../form.ts";
import { withSteps } from "../work/steps.ts";
import { sweepWork } from "../work/sweep-work.ts";
import { askDuration, askOrbit, askSection, choicesOf, mainRate, WITHOUT_SECTION } from "./fields.ts";
import { answerNames } from "./questions.ts";
import { ASK, askQuestions, describeAsked } from "./sweep-questions.ts";
import { type Swept, sweepReport } from "./sweep-report.ts";

const MAX_COUNT = { line: 2000, map: 512 };
const MEASURE = OPTIONS.sweep.measure.record?.keys.kind as Key<SweepMeasure["kind"]>;
const AXIS = OPTIONS.sweep.x.record?.keys as KeysOf<SweepAxis>;
const SCALES: ["linear" | "log", string][] = [
  ["linear", "Even"],
  ["log", "Logarithmic"],
];

/** None, where questions are asked in its place. */
function askMeasure(form: Form, subject: Subject): SweepMeasure | undefined {
  const position = subject.description.mainPosition;
  const choices = (MEASURE.choices ?? []).map(({ word, title }): [string, string] => [word, title]);
  const kind: string = form.option(MEASURE, {
    key: "measure",
    standard: answerNames(subject).length > 0 ? ASK : "period",
    choices: [...choices, [ASK, "Questions"]],
  });
  if (kind === ASK) return undefined;
  const keys = MEASURE.choices?.find(({ word }) => word === kind)?.keys ?? {};
  const isSection = kind === "section";
  return {
    kind,
    ...(keys.of && {
      of: form.option(keys.of, { standard: isSection ? mainRate(subject.description) : position }),
    }),
    ...(isSection && askSection(form, subject)),
    ...(kind === "periodic" && askOrbit(form, subject)),
    ...form.others<JsonObject>(keys, {
      ...((isSection || kind === "periodic") && { ...WITHOUT_SECTION, returns: null }),
      when: { standard: `${position} = 0` },
      points: { whole: [1, 500] },
    }),
  } as SweepMeasure;
}

/** The settings of axis `x` are `x`, `xFrom`, `xTo`, `xCount` and `xScale`. */
function askAxis(
  form: Form,
  key: "x" | "y",
  { description }: Subject,
  isMap: boolean,
): SweepAxis | undefined {
  const items = [...description.initial, ...description.parameters];
  const first = items.find(({ name }) => name === description.mainPosition) ?? items[0];
  const none: [string, string][] = key === "y" ? [["", "Nothing"]] : [];
  const name = form.choice(
    key,
    "Vary",
    key === "x" ? (first?.name ?? "") : "",
    [...none, ...choicesOf(items)],
    {
      path: `${key}.name`,
      heading: key === "x" ? "Across" : "Up",
      resets: [`${key}From`, `${key}To`, `${key}Scale`],
    },
  );
  const item = items.find((candidate) => candidate.name === name);
  if (!item) return undefined;
  const { min, max } = sliderRange(item, description.initial.includes(item));
  const [standard, most] = isMap ? [48, MAX_COUNT.map] : [100, MAX_COUNT.line];
  const { unit } = shownUnit(item, "rad");
  const { angular } = item;
  return {
    name,
    from: form.option(AXIS.from, { key: `${key}From`, path: `${key}.from`, standard: min, unit, angular }),
    to: form.option(AXIS.to, { key: `${key}To`, path: `${key}.to`, standard: max, unit, angular }),
    count: form.option(AXIS.count, { key: `${key}Count`, path: `${key}.count`, standard, whole: [2, most] }),
    log: form.choice(`${key}Scale`, "Spacing", "linear", SCALES, { path: `${key}.log` }) === "log",
  };
}

export const sweep = defineAnalysis({
  title: "Sweep",
  about: "One run for each value of a parameter or start value, or a map over two of them.",
  examples: ["lab/period-amplitude", "lab/resonance", "lab/bifurcation", "lab/flip-time"],

  options(form, subject) {
    const measure = askMeasure(form, subject);
    const asked = measure ? undefined : askQuestions(form, subject);
    const duration = askDuration(form, subject, 1);
    const mappable = measure?.kind !== "section";
    const isMap = mappable && form.has("y");
    const x = askAxis(form, "x", subject, isMap) as SweepAxis;
    const y = mappable ? askAxis(form, "y", subject, isMap) : undefined;
    const ask = asked && [...asked.measured, ...asked.theory];
    const request: SweepOptions = { ...form.others<SweepOptions>(OPTIONS.sweep), x, y, measure, ask };
    const logColors = y !== undefined && form.choice("colors", "Colour scale", "linear", SCALES) === "log";
    return { request, asked, duration, logColors };
  },

  *work({ request, asked, duration }, context): Work<Swept> {
    const questions = asked ? describeAsked(asked, context) : [];
    const work = sweepWork(request, { ...context, scenario: { ...context.scenario, duration } });
    yield* withSteps(work, ({ result, ...step }) => ({
      ...step,
      result: result && (() => ({ grid: result(), questions })),
    }));
  },
  report: (swept, options, context) => sweepReport(swept, options, context),
});
