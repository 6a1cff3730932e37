import { SUMMARIES } from "#format/analyses";
import {
  conservedTable,
  lyapunovTable,
  modesTable,
  periodicTable,
  poincareTable,
  potentialTable,
  rowTable,
  spectrumTable,
  swingsTable,
  twinsTable,
} from "../../package/tables.ts";
import { type AnalysisName, type AnalysisParts, analysisCommand } from "../analysis.ts";
import { answers } from "./answers.ts";
import { sweep } from "./sweep.ts";

const valuesText = (values: object) =>
  Object.entries(values)
    .map(([name, value]) => `${name} = ${value}`)
    .join(", ");

const PARTS: { [Name in AnalysisName]: AnalysisParts<Name> } = {
  swings: { table: swingsTable },
  modes: {
    table: modesTable,
    notes: ({ stability, equilibrium }) => [`equilibrium (${stability}): ${valuesText(equilibrium)}`],
  },
  periodic: {
    table: periodicTable,
    notes: ({ stability, scenario, multipliers }) => [
      `orbit (${stability}): ${valuesText(scenario.initial ?? {})}`,
      ...multipliers.map(
        ([re, im]) => `multiplier: ${re}${im === 0 ? "" : ` ${im < 0 ? "-" : "+"} ${Math.abs(im)} i`}`,
      ),
    ],
  },
  poincare: { table: poincareTable },
  potential: {
    table: potentialTable,
    notes: ({ curve }) => [
      ...(curve?.equilibria ?? []).map(({ kind, x, energy }) => `${kind}: ${energy} at ${x}`),
      ...(curve?.turningPoints ?? []).map((x) => `turning point: ${x}`),
    ],
  },
  lyapunov: { table: lyapunovTable },
  twins: { table: twinsTable },
  conserved: {
    table: conservedTable,
    notes: ({ quantities }) => quantities.map(({ name, value, reason }) => `${name} = ${value}. ${reason}`),
  },
  spectrum: {
    table: spectrumTable,
    notes: ({ peaks }) => peaks.map(({ frequency, amplitude }) => `peak: ${amplitude} at ${frequency} rad/s`),
  },
  sweep,
  answers,
  solve: { table: ({ values }) => rowTable(values), notes: ({ summary }) => [summary] },
};

const commandFor = <Name extends AnalysisName>(name: Name) => analysisCommand<Name>(name, PARTS[name]);

export const analyses = (Object.keys(SUMMARIES) as AnalysisName[]).map(commandFor);
