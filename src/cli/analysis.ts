// What the commands of the analyses share.

import { OPTIONS, SUMMARIES } from "#format/analyses";
import type { Outcome } from "../package/analysis-types.ts";
import type { Table } from "../package/csv.ts";
import type { Engine, Scenario } from "../package/types.ts";
import { type Arguments, type Command, type Context, EXIT, type Option } from "./command.ts";
import { INPUT_OPERAND, readScenario, SET_OPTION } from "./input.ts";
import { commandOptions, readOptions } from "./options.ts";
import { FORMAT_OPTION, formatOf, writeCsv, writeJson } from "./output.ts";

export type AnalysisName = keyof typeof SUMMARIES;
type OptionsOf<Name extends AnalysisName> = NonNullable<Parameters<Engine[Name]>[1]>;
type ResultOf<Name extends AnalysisName> = ReturnType<Engine[Name]>;

/** What a command adds to its entry in the engine's registry. */
export interface AnalysisParts<Name extends AnalysisName> {
  table(result: ResultOf<Name>, options: OptionsOf<Name>): Table;
  /** What a table of numbers cannot hold. It goes to standard error. */
  notes?(result: ResultOf<Name>): string[];
  /** Those that the engine does not know. */
  options?: Record<string, Option>;
  /** In place of all the rest, if it returns an exit status. */
  divert?(
    engine: Engine,
    scenario: Scenario,
    options: OptionsOf<Name>,
    args: Arguments,
    context: Context,
  ): Promise<number> | undefined;
  /** In place of the engine's method. */
  analyse?(
    engine: Engine,
    scenario: Scenario,
    options: OptionsOf<Name>,
    args: Arguments,
  ): Promise<ResultOf<Name>>;
}

export function analysisCommand<Name extends AnalysisName>(name: Name, parts: AnalysisParts<Name>): Command {
  async function run(args: Arguments, context: Context): Promise<number> {
    const format = formatOf(args);
    const options = readOptions(name, OPTIONS[name], args) as OptionsOf<Name>;
    const engine = await context.loadEngine();
    const scenario = await readScenario(engine, args, context);
    const diverted = parts.divert?.(engine, scenario, options, args, context);
    if (diverted) return diverted;
    const result = parts.analyse
      ? await parts.analyse(engine, scenario, options, args)
      : (engine[name](scenario, options as never) as ResultOf<Name>);
    if (format === "json") {
      await writeJson(context, result);
    } else {
      await writeCsv(context, parts.table(result, options));
      for (const note of parts.notes?.(result) ?? []) context.warn(note);
    }
    const { warnings = [], stopped } = result as Partial<Outcome>;
    for (const warning of warnings) context.warn(`warning: ${warning}`);
    if (!stopped) return EXIT.ok;
    context.warn(`stopped: ${stopped}`);
    return EXIT.stoppedEarly;
  }
  return {
    name,
    summary: SUMMARIES[name],
    operand: INPUT_OPERAND,
    options: { ...commandOptions(OPTIONS[name]), ...parts.options, set: SET_OPTION, format: FORMAT_OPTION },
    run,
  };
}
