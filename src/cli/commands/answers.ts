import { rowTable } from "../../package/tables.ts";
import type { AnalysisParts } from "../analysis.ts";
import { UsageError } from "../command.ts";
import { HOMEWORK_OPTIONS, runHomework } from "./homework.ts";

export const answers: AnalysisParts<"answers"> = {
  options: HOMEWORK_OPTIONS,
  divert(engine, scenario, { ask }, args, context) {
    const isHomework = Object.keys(HOMEWORK_OPTIONS).some((name) => args.options.has(name));
    return isHomework
      ? runHomework(engine, scenario, ask ? [ask].flat() : undefined, args, context)
      : undefined;
  },
  async analyse(engine, scenario, options) {
    const result = engine.answers(scenario, options);
    if (result.details.length === 0)
      throw new UsageError("The scenario has no answers: add some, or give --ask QUESTION.");
    return result;
  },
  table: (result) => rowTable(result.answers),
};
