import type { FitOptions } from "../../package/fit-types.ts";
import { type DataTable, findColumn, numbersOf } from "../../package/read-table.ts";
import { listOption, textOption } from "../arguments.ts";
import { type Arguments, type Command, type Context, EXIT, UsageError } from "../command.ts";
import { INPUT_OPERAND, readScenario, SET_OPTION } from "../input.ts";
import { FORMAT_OPTION, formatOf, writeCsv, writeJson } from "../output.ts";
import { readTableFile } from "../table-file.ts";

const OPTIONS = {
  match: {
    value: "FORMULA=COLUMN",
    help: "what a column measured; COLUMN is its header, or its number from 1 (required, may be repeated)",
    repeats: true,
  },
  vary: { value: "A,B", help: "the parameters and start values to find (required)", repeats: true },
  time: { value: "COLUMN", help: "the column of the times (default: the first)" },
  from: { value: "TIME", help: "leave out the readings before this time" },
  until: { value: "TIME", help: "leave out the readings after this time" },
  set: SET_OPTION,
  format: FORMAT_OPTION,
};

/** A formula's own = is part of <=, >=, == or !=, and a header may have any. */
function splitMatch(text: string): { formula: string; column: string } {
  const [, formula, column] = /^\s*(.*?[^<>=!\s])\s*=(?!=)\s*(\S.*)$/s.exec(text) ?? [];
  if (!formula || !column)
    throw new UsageError(`--match takes FORMULA=COLUMN, such as --match theta=2, not "${text}".`);
  return { formula, column };
}

function readingsOf(table: DataTable, time: string, matches: ReturnType<typeof splitMatch>[]) {
  const times = findColumn(table, time, "--time");
  const match = matches.map(({ formula, column }) => {
    const found = findColumn(table, column, "--match");
    return { formula, values: numbersOf(table, found), unit: found.unit };
  });
  return { times: numbersOf(table, times), timeUnit: times.unit, match };
}

async function readFitOptions(args: Arguments, context: Context): Promise<FitOptions> {
  const matches = args.options.get("match")?.map(splitMatch);
  const vary = listOption(args, "vary");
  if (!matches) throw new UsageError("fit needs --match FORMULA=COLUMN, such as --match theta=2.");
  if (!vary) throw new UsageError("fit needs --vary A,B, the parameters and start values to find.");
  if (args.operand === "-" && args.secondOperand === "-")
    throw new UsageError("Only one of INPUT and FILE can be standard input.");
  const time = textOption(args, "time") ?? "1";
  const table = await readTableFile(args.secondOperand ?? "-", context, []);
  const [from, until] = [textOption(args, "from"), textOption(args, "until")];
  return { ...readingsOf(table, time, matches), vary, ...(from && { from }), ...(until && { until }) };
}

async function run(args: Arguments, context: Context): Promise<number> {
  const format = formatOf(args);
  const options = await readFitOptions(args, context);
  const engine = await context.loadEngine();
  const result = engine.fit(await readScenario(engine, args, context), options);
  if (format === "json") {
    await writeJson(context, result);
  } else {
    const columns = Object.entries(result.values).flatMap(([name, value]) => [
      [name, [value]],
      [`uncertainty of ${name}`, [result.uncertainties[name] ?? Number.NaN]],
    ]);
    await writeCsv(context, { ...Object.fromEntries(columns), "rms residual": [result.rms] });
  }
  for (const warning of result.warnings) context.warn(`warning: ${warning}`);
  return result.converged ? EXIT.ok : EXIT.stoppedEarly;
}

export const fit: Command = {
  name: "fit",
  summary: "Fit parameters and start values to a table of measurements",
  operand: INPUT_OPERAND,
  secondOperand: { name: "FILE", help: "a table of readings, or - for standard input" },
  options: OPTIONS,
  run,
};
