import type { Scenario } from "./types.ts";

export interface PeriodicResult {
  period: number;
  /** Floquet's, as [re, im], the largest first. Where nothing depends on t, one is the 1 of a shift along the orbit. */
  multipliers: [re: number, im: number][];
  /** By the others. `neutral`: none lies outside the unit circle, and some lie on it. */
  stability: "asymptotically stable" | "neutral" | "unstable";
  /** Nothing that matters moves, so it has any period. Only a search by `period` gives one. */
  isEquilibrium: boolean;
  /** By column, of its part A cos(2 pi t/T - phase). Phases are from -pi to pi. */
  amplitudes: Record<string, number>;
  phases: Record<string, number>;
  /** What each column gains in a period, as an angle that goes round does. */
  advances: Record<string, number>;
  /** Starts on the orbit: on the section, or at the drive's t = 0. */
  scenario: Scenario;
  warnings: string[];
}
