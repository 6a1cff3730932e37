// What Solve and a sweep of questions share.

import { inShownAngles } from "../../../store/angles.ts";
import { fieldsOf } from "../../../store/view.ts";
import type { ReportContext, Subject, WorkContext } from "../analysis.ts";
import { type Shown, shownAs } from "./shown.ts";

export interface Question {
  /** As it was asked: a formula, or an answer's name. */
  name: string;
  label: string;
  unit: string;
}

export const answerNames = ({ scenario }: Subject) => Object.keys(fieldsOf(scenario.answers));

export const standardQuestion = (subject: Subject) =>
  answerNames(subject)[0] ?? `highest(${subject.description.mainPosition})`;

/** Their labels and units, for which nothing is run. */
export function describeQuestions(ask: string[], { player, scenario }: WorkContext): Question[] {
  const job = player.engine.job("answers", scenario, { ask });
  try {
    return job.result().details;
  } finally {
    job.dispose();
  }
}

export function shownQuestion({ name, label, unit: plain }: Question, { angles }: ReportContext): Shown {
  const { unit, factor } = inShownAngles(plain, angles);
  return shownAs(label || name, unit, factor);
}
