import type { Amount } from "../../../src/package/types.ts";
import { fieldsOf, listOf, numberIn, textOf, type ViewSetting } from "../../store/view.ts";

export const KINDS = [
  "swings",
  "poincare",
  "lyapunov",
  "twins",
  "modes",
  "periodic",
  "conserved",
  "spectrum",
  "sweep",
  "solve",
] as const;
export type Kind = (typeof KINDS)[number];
export type Point = [x: number, y: number];

export const MAX_STARTS = 50;
export const MAX_TEXT = 1000;
const MAX_VALUES = 40;

export interface AnalysisSetting {
  /** The analysis on show. */
  kind?: Kind;
  /** Its settings, as far as they are numbers or text. `fillForm` checks each against its field. */
  values: Record<string, Amount>;
  /** The points of a section that were clicked. */
  starts: Point[];
}

const finite = (raw: unknown) => numberIn(raw, -Number.MAX_VALUE, Number.MAX_VALUE);

function readPoint(raw: unknown): Point | undefined {
  const [x, y] = listOf(raw, 2, finite);
  return x === undefined || y === undefined ? undefined : [x, y];
}

/** `{ kind, KIND: { settings } }`: each analysis keeps its settings while another is on show. */
export const ANALYSIS: ViewSetting<AnalysisSetting> = {
  key: "analysis",
  read(raw) {
    const all = fieldsOf(raw);
    const kind = KINDS.find((known) => known === all.kind);
    const given = fieldsOf(kind && all[kind]);
    const values = Object.entries(given)
      .slice(0, MAX_VALUES)
      .map(([key, value]) => [key, finite(value) ?? textOf(value, MAX_TEXT)?.trim()])
      .filter(([, value]) => value !== undefined && value !== "");
    return { kind, values: Object.fromEntries(values), starts: listOf(given.starts, MAX_STARTS, readPoint) };
  },
};
