import type {
  AnswersOptions,
  ConservedOptions,
  LyapunovOptions,
  ModesOptions,
  PeriodicOptions,
  PoincareOptions,
  PotentialOptions,
  PotentialStartOptions,
  SectionStartOptions,
  SolveOptions,
  SpectrumOptions,
  SweepOptions,
  SwingsOptions,
  TwinsOptions,
} from "#types/options";
import type { FitOptions, FitResult } from "./fit-types.ts";
import type { PeriodicResult } from "./periodic-types.ts";
import type { PotentialResult } from "./potential-types.ts";
import type { AnswersResult, SolveResult } from "./question-types.ts";
import type { Columns, Scenario, ScenarioInput, SwingsResult } from "./types.ts";

export type * from "#types/options";
export type * from "./fit-types.ts";
export type * from "./periodic-types.ts";
export type * from "./potential-types.ts";
export type * from "./question-types.ts";

/** How the runs behind a result went. */
export interface Outcome {
  warnings: string[];
  /** Why a run could not go on, or null. The result then covers only the time before. */
  stopped: string | null;
}

export interface PoincareResult extends Outcome {
  /** A row for each crossing, orbit after orbit. */
  columns: Columns;
  plane: [string, string];
  /** The rows' places in `plane`. */
  points: { x: Float64Array; y: Float64Array };
  /** Each orbit's start, as a scenario's `initial`, and its rows. The first is the scenario's own. */
  orbits: { initial: Record<string, number>; first: number; count: number }[];
}

export interface LyapunovResult extends Outcome {
  /** In 1/s. NaN before there is an estimate, and if the run stopped; -Infinity if neighbours merge. */
  exponent: number;
  /** The standard error over ten equal parts of the run. */
  uncertainty: number;
  method: "variational" | "neighbours";
  /** The estimate so far, at up to 1000 times. */
  convergence: { t: Float64Array; exponent: Float64Array };
  end: number;
}

export interface NormalMode {
  /** In rad/s. For an unstable mode it is minus the rate of growth. */
  frequency: number;
  /** The motion is exp(growth t) cos(oscillation t): damping makes `growth` negative. */
  growth: number;
  oscillation: number;
  kind: "oscillating" | "damped" | "overdamped" | "unstable" | "zero";
  /** By `coordinates`, the largest being 1. Each moves as shape cos(oscillation t + phase). */
  shape: number[];
  /** All 0, unless damping or gyroscopic forces put the coordinates out of step. */
  phase: number[];
  /** Plays this mode alone. */
  scenario: Scenario;
}

export interface ModesResult {
  /** Ascending. */
  frequencies: number[];
  /** Each mode's `shape`. */
  shapes: number[][];
  modes: NormalMode[];
  /** All of them, as [re, im] in 1/s, by falling real part. */
  eigenvalues: [re: number, im: number][];
  /** The model's coordinates, or its position columns if it moves in charts. */
  coordinates: string[];
  /** Every start name's value at rest, or in the steady motion, as a scenario's `initial`. */
  equilibrium: Record<string, number>;
  /** Of the linearised motion. `neutral`: nothing grows, but there is a zero mode. */
  stability: "stable" | "asymptotically stable" | "neutral" | "unstable";
  /** By rising energy. Only the nearest, unless `others` or `about` is given. There may be more. */
  equilibria: (Pick<ModesResult, "equilibrium" | "stability"> & { energy: number })[];
  /** Which of them this is, from 1. */
  about: number;
  /** The contacts that rest there. */
  resting: string[];
  warnings: string[];
}

export interface ConservedQuantity {
  /** A column, or a formula as it was given. */
  name: string;
  kind: "energy" | "momentum" | "formula";
  /** What the equations say, whatever the integrator does. */
  conserved: boolean;
  /** Why or why not, as a sentence. */
  reason: string;
  /** At t = 0. */
  value: number;
  /** The largest change among the rows. */
  drift: number;
}

export interface ConservedResult extends Outcome {
  /** The coordinates that L or H does not depend on. */
  cyclic: string[];
  /** The energy, the cyclic coordinates' momenta, and the given formulas. */
  quantities: ConservedQuantity[];
  /** `t`, and by name each quantity minus its value at t = 0. */
  drift: Columns;
}

export interface SpectrumResult extends Outcome {
  column: string;
  /** In rad/s, and the amplitude of a sinusoid there. Both are empty until the run is complete. */
  frequency: Float64Array;
  amplitude: Float64Array;
  /** The strongest first. */
  peaks: { frequency: number; amplitude: number }[];
  /** The spacing of `frequency`. */
  resolution: number;
}

export interface TwinsResult extends Outcome {
  name: string;
  /** One for each twin, complete from the start of the job. The first moves as the scenario itself. */
  scenarios: Scenario[];
  t: Float64Array;
  /** The distance of each later twin from the first; NaN where it is not known. */
  separations: Float64Array[];
}

export interface SweepResult {
  /** The axes' values. `y` is null without that axis. */
  x: Float64Array;
  y: Float64Array | null;
  /** One for each cell computed so far, in the order of `cells`. NaN if it failed, or has no such value. */
  values: Float64Array;
  /** For the measure `section`, each of those cells' points; `values` then counts them. For `eigenvalues`, the real parts. Otherwise null. */
  points: Float64Array[] | null;
  /** With `ask`, a column for each question; `values` is then the first. Otherwise null. */
  answers: Record<string, Float64Array> | null;
  failures: { cell: number; reason: string }[];
  /** Cells whose value may not be what was asked for, as when no stopping event came. */
  doubts: { cell: number; reason: string }[];
  /** Of the scenario and the options. */
  warnings: string[];
}

/** The long analyses: each one's options and result. */
export interface JobKinds {
  swings: [SwingsOptions, SwingsResult];
  modes: [ModesOptions, ModesResult];
  periodic: [PeriodicOptions, PeriodicResult];
  poincare: [PoincareOptions, PoincareResult];
  potential: [PotentialOptions, PotentialResult];
  lyapunov: [LyapunovOptions, LyapunovResult];
  conserved: [ConservedOptions, ConservedResult];
  spectrum: [SpectrumOptions, SpectrumResult];
  twins: [TwinsOptions, TwinsResult];
  sweep: [SweepOptions, SweepResult];
  fit: [FitOptions, FitResult];
  answers: [AnswersOptions, AnswersResult];
  solve: [SolveOptions, SolveResult];
}

/** An analysis that is computed in slices. Its result does not depend on how it was sliced. */
export interface Job<Result> {
  /** Works for about `milliseconds` at most. True once it is complete. */
  advance(milliseconds?: number): boolean;
  /** From 0 to 1. */
  readonly progress: number;
  /** What is known so far. `swings`, `modes` and `periodic` throw until they are complete. */
  result(): Result;
  /** Frees its memory, which also cancels it. */
  dispose(): void;
}

/** Where one does not apply to a model, a `ScenarioError` says why. */
export interface Analyses {
  swings(scenario: ScenarioInput, options: SwingsOptions): SwingsResult;
  poincare(scenario: ScenarioInput, options: PoincareOptions): PoincareResult;
  /** The scenario that starts on a point of a section: at the same energy, unless the section is by `period`. */
  sectionStart(scenario: ScenarioInput, options: SectionStartOptions): Scenario;
  /** The potential with the cyclic coordinates removed, and on request the phase portrait. */
  potential(scenario: ScenarioInput, options?: PotentialOptions): PotentialResult;
  /** The scenario that starts on a point of those figures, with the same cyclic momenta. */
  potentialStart(scenario: ScenarioInput, options: PotentialStartOptions): Scenario;
  lyapunov(scenario: ScenarioInput, options?: LyapunovOptions): LyapunovResult;
  modes(scenario: ScenarioInput, options?: ModesOptions): ModesResult;
  periodic(scenario: ScenarioInput, options: PeriodicOptions): PeriodicResult;
  conserved(scenario: ScenarioInput, options?: ConservedOptions): ConservedResult;
  spectrum(scenario: ScenarioInput, options?: SpectrumOptions): SpectrumResult;
  twins(scenario: ScenarioInput, options?: TwinsOptions): TwinsResult;
  sweep(scenario: ScenarioInput, options: SweepOptions): SweepResult;
  answers(scenario: ScenarioInput, options?: AnswersOptions): AnswersResult;
  /** The scenario's own answers, in slices. */
  answersJob(scenario: ScenarioInput): Job<AnswersResult>;
  solve(scenario: ScenarioInput, options: SolveOptions): SolveResult;
  /** The values with which the motion comes nearest to some readings, by least squares. */
  fit(scenario: ScenarioInput, options: FitOptions): FitResult;
  /** The scenario that a cell of a sweep runs. */
  sweepScenario(scenario: ScenarioInput, options: SweepOptions, cell: number): Scenario;
  /** Begins one of the long analyses, to be computed in slices. */
  job<Kind extends keyof JobKinds>(
    kind: Kind,
    scenario: ScenarioInput,
    options: JobKinds[Kind][0],
  ): Job<JobKinds[Kind][1]>;
}
