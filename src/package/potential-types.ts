export interface PotentialAxis {
  /** A column or formula, which a motion can be sampled for. */
  formula: string;
  unit: string;
  angle: boolean;
  /** Whether a whole turn changes nothing. */
  repeats: boolean;
  range: [number, number];
}

/** The potential over one degree of freedom. */
export interface PotentialCurve {
  x: PotentialAxis;
  /** The range worth showing. */
  energies: [number, number];
  positions: Float64Array;
  /** NaN behind a wall, and at a pole. */
  values: Float64Array;
  equilibria: { x: number; energy: number; kind: "minimum" | "maximum" }[];
  /** At `energy.value`, in every well, and at the walls that it reaches. */
  turningPoints: number[];
  /** The stretches that contacts forbid. */
  walls: [number, number][];
}

/** The potential over two. */
export interface PotentialMap {
  x: PotentialAxis;
  y: PotentialAxis;
  energies: [number, number];
  /** The points along each side of the grid, from edge to edge. */
  size: number;
  /** Row by row from the bottom. NaN behind a wall. */
  values: Float64Array;
  equilibria: { x: number; y: number; kind: "minimum" | "maximum" | "saddle" }[];
}

/** In the direction of time. */
export interface FlowLine {
  x: Float64Array;
  y: Float64Array;
}

export interface PhasePortrait {
  x: PotentialAxis;
  /** The rate, a Hamiltonian's momentum, or the second of two states. */
  y: PotentialAxis;
  equilibria: { x: number; y: number; kind: "centre" | "saddle" | "sink" | "source" }[];
  /** The saddles' stable and unstable manifolds. */
  separatrices: FlowLine[];
  lines: FlowLine[];
}

export interface PotentialResult {
  /** The energy function, and its value at `from`. Null for a model of equations alone. */
  energy: { formula: string; unit: string; value: number } | null;
  /** What was removed: one coordinate, or the angle in the plane of two. */
  cyclic: { coordinates: string[]; momentum: number; unit: string }[];
  /** Those from outside L or H, which are never in the potential. A portrait has them unless they are `driven`. */
  forces: "none" | "steady" | "driven";
  /** The times between which events leave these momenta and parameters alone. Null for no end. */
  from: number;
  until: number | null;
  curve: PotentialCurve | null;
  map: PotentialMap | null;
  portrait: PhasePortrait | null;
  warnings: string[];
  stopped: string | null;
}
