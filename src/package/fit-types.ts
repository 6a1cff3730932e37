import type { PlainFitMatch, PlainFitOptions } from "#types/options";
import type { Scenario } from "./types.ts";

export interface FitMatch extends Omit<PlainFitMatch, "values"> {
  /** A reading for each time; NaN for none. */
  values: ArrayLike<number>;
}

export interface FitOptions extends Omit<PlainFitOptions, "times" | "match"> {
  /** The model's time at each row, in any order. */
  times: ArrayLike<number>;
  match: FitMatch[];
}

export interface FitResult {
  /** If the fit has not converged, the best so far. */
  values: Record<string, number>;
  /** Standard errors, from the residuals. Infinite for a value in `inseparable`, and NaN unless it converged. */
  uncertainties: Record<string, number>;
  /** As `correlations.k.m`, from -1 to 1. */
  correlations: Record<string, Record<string, number>>;
  /** Of all residuals, in the formulas' units. */
  rms: number;
  converged: boolean;
  /** Groups of values that the data cannot tell apart. One that is alone has no effect on what is matched. */
  inseparable: string[][];
  /** Of the rows that were fitted, in order and in seconds. */
  times: Float64Array;
  /** For each match, the reading less the model at those times, in the formula's unit. NaN for no reading. */
  residuals: Float64Array[];
  /** With the values set. */
  scenario: Scenario;
  warnings: string[];
}
