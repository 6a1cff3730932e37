import { SUMMARIES } from "#format/analyses";
import {
  conservedTable,
  lyapunovTable,
  modesTable,
  poincareTable,
  rowTable,
  spectrumTable,
  swingsTable,
  twinsTable,
} from "../../package/tables.ts";
import { type AnalysisName, type AnalysisParts, analysisCommand } from "../analysis.ts";
import { answers } from "./answers.ts";
import { sweep } from "./sweep.ts";

const PARTS: { [Name in AnalysisName]: AnalysisParts<Name> } = {
  swings: { table: swingsTable },
  modes: {
    table: modesTable,
    notes({ stability, equilibrium }) {
      const values = Object.entries(equilibrium).map(([name, value]) => `${name} = ${value}`);
      return [`equilibrium (${stability}): ${values.join(", ")}`];
    },
  },
  poincare: { table: poincareTable },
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
