/** A name as a textbook sets it: `theta1_dot` is θ, with the subscript 1 and one dot. */
export interface Glyph {
  base: string;
  subscript: string;
  dots: 0 | 1 | 2;
}

/** What the language makes of a name, in any model. */
export interface Name {
  /** The one spelling by which it is stored and found: `θ₁'` is `theta1_dot`. Empty for a text that is no name. */
  canonical: string;
  /** Null for a word, or a text that is no name. */
  glyph: Glyph | null;
  /** Empty for a text that is no name. */
  tex: string;
}

export type QuantityRole =
  | "time"
  | "parameter"
  | "coordinate"
  | "state"
  | "definition"
  /** A built-in's start name that is no column. */
  | "start"
  | "rate"
  | "energy"
  | "momentum"
  | "multiplier"
  | "contact-force"
  | "friction"
  | "slip"
  | "work"
  | "reaction"
  | "constraint-error"
  /** Any text that names nothing. */
  | "formula";

/** The place of a number in a family, a vector, or a family of vectors. */
export interface Part {
  /** The name of that whole: `r_dot` for `r3_x_dot`. */
  whole: string;
  /** As in `3` or `1, -2`; empty for a lone vector. */
  index: string;
  /** `x`, `y` or `z`; empty for a member that is a number. */
  component: string;
}

export interface Quantity extends Name {
  name: string;
  /** In a `Description`, for a member or a component. */
  part?: Part;
  /** As declared, or else as it follows from the declared ones. Empty where they do not tell. */
  unit: string;
  /** Empty where the model gives none. */
  label: string;
  role: QuantityRole;
  /**
   * The coordinate of a momentum or reaction, the contact of a force, the constraint of a multiplier, or what a
   * rate is the rate of. Empty for any other.
   */
  owner: string;
  /** Of a rate; 0 for any other. */
  order: number;
  /** The name of its time derivative; empty for a parameter or a formula. */
  rate: string;
  /** In rad, or with no unit and seen in a sine or cosine of the model. */
  angle: boolean;
  /** An angle, or one of its rates. */
  angular: boolean;
}
