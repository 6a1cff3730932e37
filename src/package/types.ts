import type { Amount, Overrides, Scenario } from "#types/scenario";
import type { TrialPaths } from "./action-types.ts";
import type { Analyses } from "./analysis-types.ts";
import type { Derivation, EquationCheck, EquationSection, TypesetFormula } from "./equation-types.ts";
import type { EnergyBars, FreeBody } from "./force-types.ts";
import type { Name, Quantity } from "./quantity-types.ts";
import type { Graphics } from "./stage-types.ts";

export type * from "#types/scenario";
export type * from "./quantity-types.ts";

/** A scenario, or the text or bytes of a scenario file. */
export type ScenarioInput = Scenario | string | Uint8Array;

export interface MotionEvent {
  t: number;
  kind: "impact" | "rest" | "release" | "stick" | "slip" | "crossing";
  name: string;
}

export type Columns = Record<string, Float64Array>;

export interface RunOptions {
  /** The rows' times, within the duration. */
  times?: ArrayLike<number>;
  /** Evenly spaced rows, both ends included; 1001 by default. */
  samples?: number;
  /** A row at each occurrence of an event, with the state after it: its name, or what its `when` would be. */
  at?: string;
  /** Column names, or any formulas of them. */
  columns?: string[];
}

export interface RunResult {
  columns: Columns;
  events: MotionEvent[];
  warnings: string[];
  end: number;
  /** Why the run could not go on, or null. */
  stopped: string | null;
  steps: number;
}

export interface SwingsResult {
  time: number;
  coordinate: string;
  /** The times of turns 0 to 2 * count. */
  turns: number[];
  warnings: string[];
}

/** A parameter or start name, with its value in this scenario and its slider's bounds if it has any. */
export interface Adjustable extends Quantity {
  value: number;
  min: number | null;
  max: number | null;
  /** Takes whole numbers only. */
  whole: boolean;
}

export interface Description {
  /** The built-in's name, or null for a typed model. */
  model: string | null;
  title: string;
  description: string;
  duration: number;
  /** With `equations` there is no energy, unless the model defines one. */
  formalism: "lagrangian" | "hamiltonian" | "equations";
  /** The declared quantities of first order. */
  states: Quantity[];
  coordinates: Quantity[];
  parameters: Adjustable[];
  /** Each start name with the value that the start rules gave it. */
  initial: Adjustable[];
  /** Every column but the `_dot` and `_ddot` forms. */
  columns: Quantity[];
  defaultColumns: string[];
  /** The column that an analysis looks at unless it is told otherwise. */
  mainPosition: string;
  /** The parameter that multiplies t in a sine or cosine of a typed model's dynamics, or null. */
  driveRate: string | null;
  constraints: number;
  contacts: string[];
  frictions: string[];
}

/** A scenario's motion as a pure function of time, computed as far as asked, past its duration too. */
export interface Motion {
  readonly description: Description;
  /** Times from 0 to here can be sampled and drawn. */
  readonly reached: number;
  /** Whether a stopping event or a failure has ended the motion at `reached`. */
  readonly ended: boolean;
  readonly stopped: string | null;
  readonly warnings: string[];
  /** So far. */
  readonly steps: number;
  /** How many it took to come to a time that has been reached. */
  stepsBy(t: number): number;
  /** Computes on towards `t` for about `milliseconds` at most. True once it is there, or has ended. */
  advance(t: number, milliseconds?: number): boolean;
  /** Columns or formulas at the given times; NaN past `reached`. */
  sample(times: ArrayLike<number>, columns: string[]): Columns;
  events(from: number, to: number): MotionEvent[];
  /** What a column, rate, parameter or start name is, in any spelling. Any other text has the role `formula`. */
  quantity(text: string): Quantity;
  /** The same motion from its start, which outlives this one. */
  reopen(): Motion;
  /** Frees its memory. */
  dispose(): void;
}

export interface TypesetOptions {
  /** The model's own names, which hide functions of the same name. Keys such as `q[1..N]` and `U(r)` count. */
  names?: string[];
  /** Allows one `=`. */
  equation?: boolean;
}

export interface ProposeOptions {
  /** Where the text was put; `model.lagrangian` by default. */
  field?: string;
  /** Whose names are already declared. It may be unfinished. */
  scenario?: ScenarioInput;
}

/** A pasted text as parts of a model: the formula for a field, and all that must be declared for it. */
export interface Proposal {
  /** A pasted H moves from the Lagrangian's field to the Hamiltonian's. */
  field: string;
  /** Empty if the text holds only definitions. */
  formula: string;
  coordinates: string[];
  parameters: Record<string, string>;
  definitions: Record<string, string>;
  /** A start from which the new coordinates move. */
  initial: Record<string, string>;
  /** The lines that are of no use to the model. */
  leftOut: string[];
}

export interface ModelSummary {
  name: string;
  title: string;
}

export interface LoadOptions {
  /** engine.wasm, where it is not to be read from beside the script. */
  wasm?: BufferSource | WebAssembly.Module;
  /** Compiles no kernels. The results are the same, and many times slower. */
  interpret?: boolean;
}

/** Bad input makes any method throw a `ScenarioError`. */
export interface Engine extends Graphics, Analyses {
  /** The compiled engine, from which a worker can `load` its own. */
  readonly wasm: WebAssembly.Module;
  run(scenario: ScenarioInput, options?: RunOptions): RunResult;
  open(scenario: ScenarioInput): Motion;
  /** The same, but where the platform can suspend the engine, a slow model gives a promise and leaves it free meanwhile. */
  openWithPauses(scenario: ScenarioInput, isWanted?: () => boolean): Motion | Promise<Motion>;
  /** Paths beside the motion, and their action. Where Hamilton's principle does not apply, it throws and says why. */
  trialPaths(scenario: ScenarioInput): TrialPaths;
  /** Checks a scenario, and returns it as plain JSON with the overrides applied. */
  read(scenario: ScenarioInput, overrides?: Overrides): Scenario;
  /** A built-in as a typed model that moves the same. A typed scenario comes back as it is. */
  typedCopy(scenario: Scenario): Scenario;
  /**
   * The scenario with each refused formula rewritten from LaTeX, SymPy, NumPy, MATLAB, Mathematica, Maple or a
   * book's text. A formula with two readings is refused, with both as the error's `fixes`.
   */
  translate(scenario: ScenarioInput): Scenario;
  readName(text: string): Name;
  /** A value such as `"72 km/h"` as a number of `unit`, or in SI. One with no unit is in `unit` already. */
  convert(value: Amount, unit?: string): number;
  /** A formula as it is understood, in TeX. */
  typeset(formula: string, options?: TypesetOptions): string;
  /** What a pasted formula, or a block of `name = formula` lines, may mean. The likeliest is first. */
  propose(text: string, options?: ProposeOptions): Proposal[];
  /** L or H, the constraints and contacts, and the equations of motion that follow from them. */
  equations(scenario: ScenarioInput): EquationSection[];
  /** The steps from L or H to the equation of one coordinate, by default the first. */
  derivation(scenario: ScenarioInput, coordinate?: string): Derivation;
  /** An equation in any notation that `translate` knows, as it is understood among the scenario's names. */
  readEquation(scenario: ScenarioInput, equation: string): TypesetFormula;
  /** Whether such an equation is one of the scenario's motion, whatever its parameters are. */
  checkEquation(scenario: ScenarioInput, equation: string): EquationCheck;
  /** The forces on a body at times that the motion has reached; by default on the first that has a mass. */
  freeBody(motion: Motion, times: ArrayLike<number>, body?: string): FreeBody;
  /** The energy in its forms at those times, with what has been taken from it and given to it. */
  energyBars(motion: Motion, times: ArrayLike<number>): EnergyBars;
  models(): ModelSummary[];
  /** By `model/preset`. */
  presets(): Record<string, Scenario>;
  /** Bytes that the engine has taken from the host, and those of them that are in use. */
  memory(): { reserved: number; used: number };
}
