import type { DragTarget } from "./stage-types.ts";
import type { Columns, Motion } from "./types.ts";

/** A list for each coordinate, with a number for each handle. */
export type HandleValues = Record<string, number[]>;

/** A path with the true motion's ends. Its handles part the span evenly, and a sum of sines joins them. */
export interface TrialPath {
  /** `usualEnd` by default. */
  end?: number;
  /**
   * How far the path is from the true one at up to 23 handles. A coordinate that is left out is 0. With constraints
   * only the part along them counts, and the path is brought back onto them.
   */
  offsets?: HandleValues;
}

export interface Trial extends Required<TrialPath> {
  /** NaN, like `excess`, for a path that cannot keep to the constraints, or on which L is infinite or has no value. */
  action: number;
  trueAction: number;
  /** `action - trueAction`, integrated as such. */
  excess: number;
  /** An estimate of the quadrature's error, on the safe side. */
  error: number;
  /** Of the deviation, as a share of the true motion's extent. */
  size: number;
  /** The handles' times, and the true coordinates then. */
  handles: { t: number[]; truth: HandleValues };
  /** Both paths' coordinates at even times. */
  curves: { t: Float64Array; truth: Columns; trial: Columns };
}

/** Where a body goes, as points [x, y, z] of the scene: at even times on both paths, and at the handles. */
export type BodyTrack = Record<"truth" | "trial" | "handles", number[][]>;

export interface Relaxation {
  /** Past the first focus the true path is a saddle, to which no descent leads. */
  method: "descent" | "newton";
  /** The true path, another stationary one among the sums of these sines, or none. */
  arrival: "true" | "other" | "none";
  /** From the given path to the last. */
  steps: Required<TrialPath>[];
}

/** The paths between the ends of a scenario's motion, from t = 0 on. */
export interface TrialPaths {
  readonly coordinates: string[];
  /** The one whose true path is furthest from a straight line. */
  readonly mainCoordinate: string;
  /** The degrees of freedom that the constraints leave. */
  readonly freedoms: number;
  /** The kinetic foci of the start up to `longest`, a double one twice. */
  readonly foci: number[];
  /** Before the first focus. */
  readonly usualEnd: number;
  /** The latest end: at most the duration, and about 3.5 times the first focus. */
  readonly longest: number;
  /** What happens at `longest` that no path may pass, such as "there is an impact". */
  readonly limit: string | null;
  trial(path?: TrialPath): Trial;
  /** The action's derivative in each offset. */
  gradient(path: TrialPath): HandleValues;
  /** The `excess` of the path with its deviation multiplied by each factor. */
  profile(path: TrialPath, factors: ArrayLike<number>): Float64Array;
  /** A path that is plainly not the true one. */
  example(end?: number): Required<TrialPath>;
  /** A nearby path with less action than the true one. Null before the first focus, or if 23 handles are too few. */
  lower(end: number): Required<TrialPath> | null;
  /** The path with one handle, counted from 0, as near to an offset as the constraints and L allow. */
  pull(path: TrialPath, coordinate: string, handle: number, offset: number): Required<TrialPath>;
  /** Null, as `pullBody` is, unless the coordinates set the place of such a body. */
  track(path: TrialPath, body: string): BodyTrack | null;
  /** The path with a body, at one handle's time, as near as can be to a stage's `dragTarget`. */
  pullBody(path: TrialPath, handle: number, target: DragTarget): Required<TrialPath> | null;
  relax(path: TrialPath): Relaxation;
  /** The path as a motion, to draw or to sample. Its accelerations and forces remain the true motion's. */
  open(path: TrialPath): Motion;
  /** Frees its memory. */
  dispose(): void;
}
