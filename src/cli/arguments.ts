import { parseArgs } from "node:util";
import { type Arguments, type Command, UsageError } from "./command.ts";

export const FLAG_VALUE = "true|false";

/** A flag that stands alone is true. */
function withFlagValues({ options }: Command, words: string[]): string[] {
  return words.map((word, i) => {
    const isFlag = word.startsWith("--") && options[word.slice(2)]?.value === FLAG_VALUE;
    return isFlag && !["true", "false"].includes(words[i + 1] ?? "") ? `${word}=true` : word;
  });
}

function tokenize(command: Command, words: string[]) {
  const options = Object.fromEntries(
    Object.keys(command.options).map((name) => [name, { type: "string" as const }]),
  );
  // Not strict, so that the messages can be ours and a value may begin with a minus.
  return parseArgs({ args: withFlagValues(command, words), options, strict: false, tokens: true }).tokens;
}

function checkOperands({ name, operand, secondOperand }: Command, operands: string[]): void {
  const extra = operands[secondOperand ? 2 : operand ? 1 : 0];
  if (extra !== undefined) {
    throw new UsageError(`${name} did not expect "${extra}". Put quotes around a value that has spaces.`);
  }
  if (operand && !operand.optional && operands.length === 0) {
    throw new UsageError(`${name} needs ${operand.name}: ${operand.help}.`);
  }
  if (secondOperand && operands.length === 1) {
    throw new UsageError(`${name} needs ${secondOperand.name}: ${secondOperand.help}.`);
  }
}

export function parseArguments(command: Command, words: string[]): Arguments {
  const operands: string[] = [];
  const options = new Map<string, string[]>();
  for (const token of tokenize(command, words)) {
    if (token.kind === "positional") operands.push(token.value);
    if (token.kind !== "option") continue;
    const { name, rawName, value } = token;
    const option = Object.hasOwn(command.options, name) ? command.options[name] : undefined;
    if (!option) {
      const known = Object.keys(command.options).map((other) => `--${other}`);
      throw new UsageError(`${command.name} has no option ${rawName}. Its options are ${known.join(", ")}.`);
    }
    if (!value || value.startsWith("--"))
      throw new UsageError(`${rawName} needs a value: ${rawName} ${option.value}`);
    if (options.has(name) && !option.repeats) throw new UsageError(`${rawName} is given twice.`);
    options.set(name, [...(options.get(name) ?? []), value]);
  }
  checkOperands(command, operands);
  return { operand: operands[0], secondOperand: operands[1], options };
}

export function textOption(args: Arguments, name: string): string | undefined {
  return args.options.get(name)?.[0];
}

export function wholeOption(args: Arguments, name: string): number | undefined {
  const text = textOption(args, name);
  if (text === undefined) return undefined;
  if (!/^\d+(e\d+)?$/i.test(text) || !Number.isSafeInteger(Number(text))) {
    throw new UsageError(`--${name} must be a whole number, not "${text}".`);
  }
  return Number(text);
}

/** The first choice is the default. */
export function choiceOption<T extends string>(args: Arguments, name: string, choices: [T, ...T[]]): T {
  const text = textOption(args, name) ?? choices[0];
  const choice = choices.find((candidate) => candidate === text);
  if (!choice) throw new UsageError(`--${name} must be ${choices.join(" or ")}, not "${text}".`);
  return choice;
}

/** Leaves the commas inside brackets alone, as in `t,atan2(y,x)`. */
function splitAtCommas(text: string): string[] {
  const items = [""];
  let depth = 0;
  for (const character of text) {
    if ("([".includes(character)) depth++;
    if (")]".includes(character)) depth--;
    if (character === "," && depth <= 0) items.push("");
    else items[items.length - 1] += character;
  }
  return items.map((item) => item.trim());
}

export function listOption(args: Arguments, name: string): string[] | undefined {
  const items = args.options.get(name)?.flatMap(splitAtCommas);
  if (items?.includes("")) throw new UsageError(`--${name} has an empty item: look for a stray comma.`);
  return items;
}
