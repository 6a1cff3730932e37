// An analysis's table of options as a command's: their help, and how their words are read.

import type { SweepAxis } from "../package/analysis-types.ts";
import { helpOf, selectorOf } from "../package/format.ts";
import type { Choice, Key, KeysByName, Kind } from "../package/format-types.ts";
import { readAmount } from "../package/link.ts";
import { choiceOption, FLAG_VALUE, listOption, textOption, wholeOption } from "./arguments.ts";
import { type Arguments, type Option, UsageError } from "./command.ts";

interface Syntax {
  /** What stands for the value in the help. */
  value: string;
  /** Of an option that is given. The engine checks the rest. */
  read(args: Arguments, flag: string): unknown;
}

const AXIS = "NAME=FROM:TO:COUNT[:log]";

function readAxis(args: Arguments, flag: string): SweepAxis {
  const text = textOption(args, flag) ?? "";
  const [, name, from, to, count, log] = /^([^=]+)=([^:]+):([^:]+):(\d+)(:log)?$/.exec(text) ?? [];
  if (!name || !from || !to) throw new UsageError(`--${flag} must be ${AXIS}, not "${text}".`);
  return { name: name.trim(), from, to, count: Number(count), log: log !== undefined };
}

function readNumber(args: Arguments, flag: string): number {
  const text = textOption(args, flag) ?? "";
  const number = readAmount(text);
  if (typeof number === "string") throw new UsageError(`--${flag} must be a number, not "${text}".`);
  return number;
}

const BY_KIND: Partial<Record<Kind, Syntax>> = {
  name: { value: "NAME", read: textOption },
  formula: { value: "FORMULA", read: textOption },
  whole: { value: "N", read: wholeOption },
  number: { value: "X", read: readNumber },
  flag: { value: FLAG_VALUE, read: (args, flag) => choiceOption(args, flag, ["true", "false"]) === "true" },
};

/** Records that are written as one word, by their type. */
const BY_TYPE: Record<string, Syntax> = { SweepAxis: { value: AXIS, read: readAxis } };

const flagOf = ({ name }: Key) => name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
const offered = (keys: KeysByName = {}) => Object.values(keys).filter((key) => !key.apiOnly);
const wordsOf = (choices: Choice[]) => choices.map(({ word }) => word);

/** The keys that any of the choices brings, each once. Its help names the choices, unless most have it. */
function keysOfChoices(choices: Choice[]): Key[] {
  const all = choices.flatMap(({ keys }) => offered(keys));
  return [...new Map(all.map((key) => [key.name, key])).values()].map((key) => {
    const owners = choices.filter(({ keys }) => keys?.[key.name]);
    const agree = owners.every(({ keys }) => keys?.[key.name]?.standard === key.standard);
    const help =
      2 * owners.length > choices.length
        ? key.help
        : `For ${wordsOf(owners).join(" or ")}: ${uncapitalised(key.help)}`;
    return { ...key, help, required: undefined, standard: agree ? key.standard : undefined };
  });
}

function uncapitalised(text: string): string {
  return text.replace(/^./, (first) => first.toLowerCase());
}

/** A record with a selector is its choice, and the record's other keys are options of their own. */
function syntaxOf(key: Key): Syntax {
  const selector = key.record && selectorOf(key.record);
  if (selector) {
    const read = (args: Arguments, flag: string) => ({
      [selector.name]: textOption(args, flag),
      ...readGiven(keysOfChoices(selector.choices), args),
    });
    return { value: selector.name.toUpperCase(), read };
  }
  if (key.many !== "one") return { value: "A,B", read: listOption };
  const value = key.choices ? wordsOf(key.choices).join("|") : key.unit === "s" ? "TIME" : "VALUE";
  return BY_TYPE[key.record?.type ?? ""] ?? BY_KIND[key.kind] ?? { value, read: textOption };
}

function optionsFor(key: Key): [string, Option][] {
  const choices = (key.record && selectorOf(key.record)?.choices) ?? [];
  const words = choices.length > 0 ? `: ${wordsOf(choices).join(", ")}` : "";
  const option = {
    value: syntaxOf(key).value,
    help: `${uncapitalised(helpOf(key))}${words}${key.required ? " (required)" : ""}`,
    repeats: key.many === "list" || key.many === "oneOrList",
  };
  return [[flagOf(key), option], ...keysOfChoices(choices).flatMap(optionsFor)];
}

function readGiven(keys: Key[], args: Arguments): Record<string, unknown> {
  const given = keys.filter((key) => args.options.has(flagOf(key)));
  return Object.fromEntries(given.map((key) => [key.name, syntaxOf(key).read(args, flagOf(key))]));
}

export function commandOptions(keys: KeysByName): Record<string, Option> {
  return Object.fromEntries(offered(keys).flatMap(optionsFor));
}

/** What the engine's method takes. */
export function readOptions(command: string, keys: KeysByName, args: Arguments): Record<string, unknown> {
  const missing = offered(keys).find((key) => key.required && !args.options.has(flagOf(key)));
  const [flag, option] = missing ? (optionsFor({ ...missing, required: undefined })[0] ?? []) : [];
  if (option) throw new UsageError(`${command} needs --${flag} ${option.value}, ${option.help}.`);
  return readGiven(offered(keys), args);
}
