import type { Outcome } from "./analysis-types.ts";
import type { Scenario } from "./types.ts";

export interface AnswerDetail {
  name: string;
  label: string;
  formula: string;
  /** As declared, or as far as the model's units tell. */
  unit: string;
  /** Why it has no value; empty if it has one. */
  reason: string;
}

export interface AnswersResult extends Outcome {
  /** NaN for one that has no value, and for all until a job is complete. */
  answers: Record<string, number>;
  /** In the order of the questions. */
  details: AnswerDetail[];
}

/** Where there is no solution, as at a jump across the target, a `ScenarioError` says so. */
export interface SolveResult {
  /** Empty until a job is complete. */
  values: Record<string, number>;
  /** `change`: of a condition. `end`: a best value that is no peak, as at the end of its range. */
  kind: "solution" | "change" | "best" | "end";
  /** Says which it is, and where other solutions were found. */
  summary: string;
  /** With the values set. */
  scenario: Scenario;
  warnings: string[];
}
