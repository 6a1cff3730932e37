import { readAmount } from "../../package/link.ts";
import type { RunOptions } from "../../package/types.ts";
import { listOption, textOption, wholeOption } from "../arguments.ts";
import { type Arguments, type Command, EXIT, UsageError } from "../command.ts";
import { INPUT_OPERAND, readScenario, SET_OPTION } from "../input.ts";
import { FORMAT_OPTION, formatOf, writeCsv, writeJson } from "../output.ts";

function readTime(text: string): number {
  const time = readAmount(text);
  if (typeof time !== "number") throw new UsageError(`--times takes numbers of seconds, not "${text}".`);
  return time;
}

function runOptions(args: Arguments): RunOptions {
  const samples = wholeOption(args, "samples");
  const times = listOption(args, "times")?.map(readTime);
  const columns = listOption(args, "columns");
  if (times && samples !== undefined) throw new UsageError("Give --samples or --times, not both.");
  const at = textOption(args, "at");
  if (at !== undefined && (times || samples !== undefined))
    throw new UsageError("Give only one of --at, --samples and --times.");
  return {
    ...(at !== undefined && { at }),
    ...(samples !== undefined && { samples }),
    ...(times && { times }),
    ...(columns && { columns }),
  };
}

export const run: Command = {
  name: "run",
  summary: "Compute a motion and print it as a table",
  operand: INPUT_OPERAND,
  options: {
    samples: { value: "N", help: "evenly spaced rows, both ends included (default: 1001)" },
    times: { value: "A,B", help: "the rows' times, instead", repeats: true },
    at: { value: "EVENT", help: "a row at each occurrence of an event instead, with the state after it" },
    columns: { value: "A,B", help: "column names, or formulas of them", repeats: true },
    set: SET_OPTION,
    format: FORMAT_OPTION,
  },
  async run(args, context) {
    const format = formatOf(args);
    const options = runOptions(args);
    const engine = await context.loadEngine();
    const result = engine.run(await readScenario(engine, args, context), options);
    await (format === "json" ? writeJson(context, result) : writeCsv(context, result.columns));
    for (const warning of result.warnings) context.warn(`warning: ${warning}`);
    if (result.stopped === null) return EXIT.ok;
    context.warn(`stopped: ${result.stopped}`);
    return EXIT.stoppedEarly;
  },
};
