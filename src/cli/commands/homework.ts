// The options that turn `answers` into a table of homework.

import { homework, homeworkTable } from "../../package/homework.ts";
import { splitRanges } from "../../package/homework-draw.ts";
import type { Engine, Scenario } from "../../package/types.ts";
import { choiceOption, textOption, wholeOption } from "../arguments.ts";
import { type Arguments, type Context, EXIT, type Option, UsageError } from "../command.ts";
import { formatOf, writeCsv, writeJson } from "../output.ts";
import { siteOption } from "../site.ts";
import { readTableBytes } from "../table-file.ts";

export const HOMEWORK_OPTIONS: Record<string, Option> = {
  table: {
    value: "FILE",
    help: "a class list, or - for standard input: each row gets its answers and a link",
  },
  count: { value: "N", help: "that many rows, in place of a class list" },
  vary: {
    value: "NAME=FROM:TO[:STEP]",
    help: "draw this value for each row (may be repeated)",
    repeats: true,
  },
  seed: { value: "N", help: "which values are drawn (default: 1)" },
  tolerance: { value: "SHARE", help: "how far off a student's answer may be, such as 5% (default: 2%)" },
  site: { value: "ADDRESS", help: "where the page is published (default: links from the # on)" },
  links: { value: "page|embed", help: "links to the page or the compact player (default: page)" },
};

export async function runHomework(
  engine: Engine,
  scenario: Scenario,
  ask: string[] | undefined,
  args: Arguments,
  context: Context,
): Promise<number> {
  const file = textOption(args, "table");
  if (file === undefined && !args.options.has("count"))
    throw new UsageError("Homework needs --table FILE, or --count N and --vary.");
  if (file === "-" && args.operand === "-")
    throw new UsageError("Standard input cannot be both INPUT and the table.");
  const tolerance = textOption(args, "tolerance");
  const result = homework(engine, scenario, {
    table: file === undefined ? undefined : await readTableBytes(file, context),
    count: wholeOption(args, "count"),
    vary: args.options.get("vary")?.flatMap(splitRanges),
    seed: wholeOption(args, "seed"),
    ask,
    tolerance: tolerance === undefined ? undefined : Number(tolerance.replace(/ ?%$/, "e-2")),
    site: siteOption(args),
    embed: choiceOption(args, "links", ["page", "embed"]) === "embed",
  });
  await (formatOf(args) === "json" ? writeJson(context, result) : writeCsv(context, homeworkTable(result)));
  for (const warning of result.warnings) context.warn(`warning: ${warning}`);
  for (const { row, kind, message } of result.problems) context.warn(`${kind}: row ${row + 1}: ${message}`);
  const has = (kind: string) => result.problems.some((problem) => problem.kind === kind);
  if (has("refused")) return EXIT.badInput;
  return has("stopped") ? EXIT.stoppedEarly : EXIT.ok;
}
