import type { ReadonlySignal } from "@preact/signals";
import type { Table } from "../../../src/package/csv.ts";
import type { JsonObject } from "../../../src/package/json.ts";
import type { Palette } from "../../../src/package/stage-types.ts";
import type { Description, Scenario } from "../../../src/package/types.ts";
import type { AngleUnit } from "../../store/angles.ts";
import type { Player } from "../../store/player.ts";
import type { Figure } from "../../ui/chart/figure.ts";
import type { Form } from "./form.ts";
import type { Point } from "./setting.ts";
import type { WorkerPool } from "./work/pool.ts";

/** What is analysed. It stays while runs from its picture are played. */
export interface Subject {
  scenario: Scenario;
  description: Description;
}

export interface WorkContext extends Subject {
  player: Player;
  pool: WorkerPool;
  halted: ReadonlySignal<boolean>;
  /** A change wakes the work, and does not restart it. */
  starts: ReadonlySignal<Point[]>;
}

export interface Step<Result> {
  /** From 0 to 1. */
  share: number;
  finished?: boolean;
  /** What is known so far, if that is worth drawing. */
  result?(): Result;
}

/** It is given each slice's milliseconds, and frees what it holds in `finally`. */
export type Work<Result> = Generator<Step<Result>, void, number>;

export interface ReportContext extends Subject {
  player: Player;
  palette: Palette;
  angles: AngleUnit;
  finished: boolean;
  /** Puts a run on the stage and keeps the picture. `settings` change in the same edit. Throws to refuse. */
  play(run: Partial<Scenario>, settings?: JsonObject): void;
}

/** What lies at a place in the figure. */
export interface Target {
  /** Where the cursor snaps to. */
  at: Point;
  text: string;
  /** Throws where nothing can be played. */
  play(): void;
}

export interface Picker {
  /** What a click does, as in "Click to play a mode". */
  action: string;
  /** How many presses of an arrow key cross the figure, each way. 0 where it has no effect. */
  steps: Point;
  targetAt(point: Point): Target;
}

export interface Findings {
  label: string;
  head: string[];
  rows: { cells: string[]; play?(): void }[];
}

export interface Report {
  figure: Figure;
  /** The result in a sentence or two. */
  summary: string;
  table(): Table;
  findings?: Findings;
  /** Other results to be had, each by a change of the settings. */
  offers?: { title: string; chosen: number; items: { text: string; settings: JsonObject }[] };
  picker?: Picker;
  /** Values that were found, to be put on the stage. `adopt` throws to refuse. */
  adoption?: { text: string; adopt(): void };
  /** The x axis is the stage's time. */
  timed?: boolean;
  notes: string[];
}

export interface Analysis<Options = unknown, Result = unknown> {
  title: string;
  about: string;
  /** Presets that show it well. */
  examples: string[];
  /** Plain JSON: the work starts afresh when it changes. */
  options(form: Form, subject: Subject): Options;
  work(options: Options, context: WorkContext): Work<Result>;
  report(result: Result, options: Options, context: ReportContext): Report;
}

/** Lets the compiler work out an analysis's types from its parts. */
export const defineAnalysis = <Options, Result>(analysis: Analysis<Options, Result>) => analysis;
