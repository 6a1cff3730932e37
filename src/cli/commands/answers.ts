import { rowTable } from "../../package/tables.ts";
import type { AnalysisParts } from "../analysis.ts";
import { UsageError } from "../command.ts";

export const answers: AnalysisParts<"answers"> = {
  async analyse(engine, scenario, options) {
    const result = engine.answers(scenario, options);
    if (result.details.length === 0)
      throw new UsageError("The scenario has no answers: add some, or give --ask QUESTION.");
    return result;
  },
  table: (result) => rowTable(result.answers),
};
