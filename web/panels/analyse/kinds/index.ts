import type { Analysis } from "../analysis.ts";
import type { Kind } from "../setting.ts";
import { conserved } from "./conserved.ts";
import { lyapunov } from "./lyapunov.ts";
import { modes } from "./modes.ts";
import { periodic } from "./periodic.ts";
import { poincare } from "./poincare.ts";
import { solve } from "./solve.ts";
import { spectrum } from "./spectrum.ts";
import { sweep } from "./sweep.ts";
import { swings } from "./swings.ts";
import { twins } from "./twins.ts";

export const ANALYSES: Record<Kind, Analysis> = {
  swings,
  poincare,
  lyapunov,
  twins,
  modes,
  periodic,
  conserved,
  spectrum,
  sweep,
  solve,
};
