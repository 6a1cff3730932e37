import type { Outcome } from "../../../../src/package/analysis-types.ts";
import { shownUnit } from "../../../store/angles.ts";
import { formatNumber } from "../../../ui/numbers.ts";
import { symbolText, unitText } from "../../../ui/symbols.ts";
import type { ReportContext } from "../analysis.ts";

/** A column, parameter or formula as the page shows it: angles follow the degrees setting. */
export interface Shown {
  text: string;
  unit: string;
  /** With its unit, for an axis. */
  label: string;
  factor: number;
  scale(values: ArrayLike<number>): Float64Array;
  /** An engine's value, with the unit. */
  format(value: number, digits?: number): string;
}

export function shownAs(text: string, plain: string, factor = 1): Shown {
  const unit = unitText(plain);
  return {
    text,
    unit,
    factor,
    label: unit ? `${text} (${unit})` : text,
    scale: (values) => new Float64Array(values).map((value) => value * factor),
    format: (value, digits) => `${formatNumber(value * factor, digits)} ${unit}`.trim().replace(" °", "°"),
  };
}

export function shownOf(name: string, context: ReportContext): Shown {
  const quantity = context.player.run.quantity(name);
  const { unit, factor } = shownUnit(quantity, context.angles);
  return shownAs(symbolText(quantity), unit, factor);
}

/** A parameter, or a start value, which is told apart from the column of the same name. */
export function shownAdjustable(name: string, context: ReportContext): Shown {
  const shown = shownOf(name, context);
  const prefix = context.description.initial.some((item) => item.name === name) ? "initial " : "";
  return { ...shown, text: prefix + shown.text, label: prefix + shown.label };
}

export const TIME_AXIS = { label: "t (s)" };

export const notesOf = ({ warnings, stopped }: Outcome) => (stopped ? [stopped, ...warnings] : warnings);

export const counted = (count: number, noun: string) =>
  `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
