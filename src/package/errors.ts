/** A stretch of a formula, as string indices. */
export interface Span {
  start: number;
  end: number;
}

/** What kind of mistake an error is. A later release may give some that are `invalid` a code of their own. */
export type ErrorCode = "invalid" | "json" | "formula" | "unknown-name" | "name" | "equation";

/** The whole formula as it may have been meant. */
export interface Fix {
  label: string;
  formula: string;
}

export interface Fault {
  /** `invalid` by default. */
  code?: ErrorCode;
  /** The plain sentence, without the field or the place. */
  reason: string;
  /** The reason without the list of known names that it may end in. */
  brief?: string;
  /** Such as `model.lagrangian` or `events[0].when`; empty when no one field is at fault. */
  field: string;
  formula?: string;
  span?: Span;
  /** Where the scenario's text stops being JSON, as a string index. */
  textOffset?: number;
  /** Set when declaring this name would mend the formula. */
  unknownName?: string;
  /** The order of the time derivative of it that is written. */
  unknownOrder?: number;
  /** Names that stand for formulas which were never given, as in `T - V`. */
  toDefine?: string[];
  /** Likeliest first. */
  fixes?: Fix[];
}

const CONTEXT = 40;

function pointAt(formula: string, { start, end }: Span): string {
  const from = Math.max(0, start - CONTEXT);
  const to = Math.min(formula.length, start + 2 * CONTEXT);
  const lead = from > 0 ? "…" : "";
  const line = lead + formula.slice(from, to).replace(/\s/g, " ") + (to < formula.length ? "…" : "");
  const marks = "^".repeat(Math.max(1, Math.min(end, to) - start));
  return `\n  ${line}\n  ${" ".repeat(lead.length + start - from)}${marks}`;
}

function describe({ field, reason, formula, span }: Fault): string {
  if (formula === undefined || !span) return field ? `${field}: ${reason}` : reason;
  return `${field || "formula"}, at character ${span.start + 1}: ${reason}${pointAt(formula, span)}`;
}

/** Bad input. The message names the field and the place in the formula. */
export class ScenarioError extends Error {
  override readonly name = "ScenarioError";
  readonly code: ErrorCode;
  readonly reason: string;
  readonly brief: string;
  readonly field: string;
  readonly formula: string | undefined;
  readonly span: Span | undefined;
  readonly textOffset: number | undefined;
  readonly unknownName: string | undefined;
  readonly unknownOrder: number | undefined;
  readonly toDefine: string[];
  readonly fixes: Fix[];

  constructor(fault: Fault) {
    super(describe(fault));
    this.code = fault.code ?? "invalid";
    this.reason = fault.reason;
    this.brief = fault.brief ?? fault.reason;
    this.field = fault.field;
    this.formula = fault.formula;
    this.span = fault.span;
    this.textOffset = fault.textOffset;
    this.unknownName = fault.unknownName;
    this.unknownOrder = fault.unknownOrder;
    this.toDefine = fault.toDefine ?? [];
    this.fixes = fault.fixes ?? [];
  }
}

type Outcome<T> = { value: T } | { fault: Fault } | { failure: string };

/** The value of a guarded engine call, or its error thrown. */
export function unwrap<T>(result: unknown): T {
  const outcome = result as Outcome<T>;
  if ("fault" in outcome) throw new ScenarioError(outcome.fault);
  if ("failure" in outcome) throw new Error(`The engine failed: ${outcome.failure}`);
  return outcome.value;
}

/** The same, for a call that answers in JSON. */
export function unwrapJson<T>(result: unknown): T {
  return JSON.parse(unwrap<string>(result)) as T;
}
