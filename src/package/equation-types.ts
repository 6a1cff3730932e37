export interface TypesetFormula {
  tex: string;
  /** In the syntax of formulas. */
  text: string;
}

export interface EquationSection {
  title: string;
  /** An equation that stands for many has a `range`, such as `i=2..9`. */
  lines: (TypesetFormula & { range?: string })[];
  /** Plain text; may be empty. */
  note: string;
  /** So many of the last lines define names, for this section and those after it. */
  abbreviations: number;
  /** What the model's names in these lines stand for, in plain text. */
  legend: { name: string; tex: string; meaning: string }[];
  /** All the lines as one `aligned` block, broken to fit a page. */
  source: string;
}

export interface Derivation {
  /** Empty for a model that has no L or H. */
  coordinates: string[];
  coordinate: string | null;
  /** L or H, with the definitions, constraints and contacts. */
  given: EquationSection[];
  steps: EquationSection[];
}

export interface EquationCheck {
  /** As it was understood. */
  equation: TypesetFormula;
  verdict: "right" | "trivial" | "constraint" | "partly" | "small-angle" | "current-values" | "wrong";
  message: string;
  /** The same, with its formulas as `$TeX$`. */
  messageWithTex: string;
  /** Changes to its terms that together make it right. Empty where none were found. */
  faults: {
    kind: "sign" | "extra" | "factor" | "function" | "missing";
    /** Without its sign. */
    term: string;
    /** What it should be, for a `factor` or a `function`. */
    mended: string | null;
  }[];
}
