// The view's `ask`, and the marking of a typed answer.

import { isObject, own } from "./json.ts";
import type { AnswerDetail } from "./question-types.ts";
import type { Amount, Engine } from "./types.ts";

export const DEFAULT_TOLERANCE = 0.02;
/** Keeps an answer that is off by just the tolerance from failing by rounding. */
const SLACK = 1 + 1e-9;

export interface Ask {
  /** Null asks for all. */
  answers: string[] | null;
  /** A share of the right answer. */
  tolerance: number;
  /** By answer, a margin that stands in for the tolerance, as an answer of 0 needs. */
  within: Record<string, Amount>;
}

export const isTolerance = (value: unknown): value is number =>
  typeof value === "number" && value > 0 && value < 1;

/** Makes a safe value of whatever a link holds. Null if nothing is asked. */
export function readAsk(raw: unknown): Ask | null {
  if (!raw) return null;
  const { answers, tolerance, within } = isObject(raw) ? raw : ({} as Record<string, unknown>);
  const names = [answers].flat().filter((name) => typeof name === "string");
  const margins = Object.entries(isObject(within) ? within : {});
  return {
    answers: names.length > 0 ? names : null,
    tolerance: isTolerance(tolerance) ? tolerance : DEFAULT_TOLERANCE,
    within: Object.fromEntries(
      margins.filter(([, margin]) => /string|number/.test(typeof margin)),
    ) as Ask["within"],
  };
}

type Converter = Pick<Engine, "convert">;

/** A unit that the engine does not know is a label: it may be typed, but nothing converts to it. */
export function numberInUnit(engine: Converter, given: Amount, unit: string): number {
  const text = String(given).trim();
  const bare = unit && text.endsWith(` ${unit}`) ? text.slice(0, -unit.length) : text;
  return /^[\d\s.eE+-]+$/.test(bare) ? engine.convert(bare) : engine.convert(text, unit);
}

/** How far from `right` an answer may be, in the answer's unit. */
export function marginOf(engine: Converter, ask: Ask, { name, unit }: AnswerDetail, right: number): number {
  const margin = own(ask.within, name);
  return SLACK * Math.abs(margin === undefined ? ask.tolerance * right : numberInUnit(engine, margin, unit));
}
