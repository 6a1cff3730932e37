import { ScenarioError } from "../package/errors.ts";
import { parseArguments } from "./arguments.ts";
import { type Command, type Context, EXIT, UsageError } from "./command.ts";
import { analyses } from "./commands/analyses.ts";
import { check } from "./commands/check.ts";
import { exportCommand } from "./commands/export.ts";
import { fit } from "./commands/fit.ts";
import { link } from "./commands/link.ts";
import { list } from "./commands/list.ts";
import { run } from "./commands/run.ts";
import { serve } from "./commands/serve.ts";
import { translate } from "./commands/translate.ts";
import { commandHelp, generalHelp } from "./help.ts";

const COMMANDS = [run, ...analyses, fit, check, translate, list, link, exportCommand, serve];

const isHelp = (word: string) => word === "--help" || word === "-h";

function commandNamed(name: string): Command {
  const command = COMMANDS.find((candidate) => candidate.name === name);
  if (command) return command;
  const names = COMMANDS.map((candidate) => candidate.name).join(", ");
  throw new UsageError(`There is no command "${name}". The commands are ${names}.`);
}

async function dispatch([name, ...words]: string[], context: Context): Promise<number> {
  const print = (text: string) => context.write(text).then(() => EXIT.ok);
  if (name === undefined) throw new UsageError(generalHelp(COMMANDS).trimEnd());
  if (name === "help" || isHelp(name)) {
    return print(words[0] ? commandHelp(commandNamed(words[0])) : generalHelp(COMMANDS));
  }
  const command = commandNamed(name);
  if (words.some(isHelp)) return print(commandHelp(command));
  return command.run(parseArguments(command, words), context);
}

function fixesOf({ fixes }: ScenarioError): string {
  const lines = fixes.map(({ formula }) => `\n  ${formula.replace(/\s+/g, " ")}`).join("");
  return lines && `\n${fixes.length === 1 ? "Likely meant" : "Likely meant, one of"}:${lines}`;
}

/** Runs a command line, and returns its exit status. */
export async function main(words: string[], context: Context): Promise<number> {
  try {
    return await dispatch(words, context);
  } catch (error) {
    if (!(error instanceof ScenarioError || error instanceof UsageError)) throw error;
    context.warn(error.message + (error instanceof ScenarioError ? fixesOf(error) : ""));
    return EXIT.badInput;
  }
}
