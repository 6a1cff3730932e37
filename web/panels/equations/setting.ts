import type { ViewSetting } from "../../store/view.ts";

/** The views of the Equations tab, with their titles. */
export const EQUATION_VIEWS = { all: "All at once", steps: "Step by step", check: "Check mine" } as const;

export type EquationView = keyof typeof EQUATION_VIEWS;

export const EQUATIONS: ViewSetting<EquationView | undefined> = {
  key: "equations",
  read: (raw) =>
    typeof raw === "string" && Object.hasOwn(EQUATION_VIEWS, raw) ? (raw as EquationView) : undefined,
};
