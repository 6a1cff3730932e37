/**
 * A force is named by its form. `spring`: a square in the potential, or Hooke's law for a spring of the scene.
 * `velocity`: terms of L that are linear in the velocities. `tension`: along a rod or line of the scene.
 * `remainder`: what m a holds beyond the others.
 */
export type ForceKind =
  | "weight"
  | "spring"
  | "potential"
  | "velocity"
  | "drag"
  | "applied"
  | "constraint"
  | "contact"
  | "normal"
  | "friction"
  | "tension"
  | "remainder";

/** Each list has an entry for each time: two components in a plane, and three in space. */
export interface BodyForce {
  kind: ForceKind;
  label: string;
  vector: number[][];
  /** Where it acts, if that is known, and otherwise the body's centre. */
  at: number[][];
}

export interface FreeBody {
  /** All that the coordinates move. */
  bodies: { name: string; hasMass: boolean }[];
  body: string | null;
  /** By time. These lists and `forces` are empty where the mass cannot be told. */
  mass: number[];
  position: number[][];
  ma: number[][];
  /** They add up to `ma`. The list is the same at all times, so a force may be 0 throughout. */
  forces: BodyForce[];
  /** Of force and of mass; empty where the model's units do not tell. */
  unit: string;
  massUnit: string;
  /** What the diagram cannot tell, or why there is none. */
  notes: string[];
}

export interface EnergyBar {
  /** `taken` and `given` count from the start. */
  kind: "kinetic" | "potential" | "taken" | "given";
  label: string;

  values: Float64Array;
}

export interface EnergyBars {
  /** None for a model of typed equations. */
  bars: EnergyBar[];
  /** Kinetic and potential. With what was taken, and less what was given, it stays as it began. */
  total: Float64Array;
  unit: string;
}
