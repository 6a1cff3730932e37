import type { Key, KeysOf } from "../../../src/package/format-types.ts";
import { own } from "../../../src/package/json.ts";
import type { Amount } from "../../../src/package/types.ts";

export interface Field {
  key: string;
  title: string;
  /** What holds while nothing is given. Empty where the engine decides, or nothing is needed. */
  standard: Amount;
  /** What the scenario gives, if the field accepts it. */
  given?: Amount;
  /** Shown in an empty box, where `standard` is empty. */
  hint?: string;
  unit?: string;
  /** An angle or its rate, which follows the degrees setting. */
  angular?: boolean;
  /** The engine's name for it in an error, if that does not end in `key`. */
  path?: string;
  /** Titles by value. */
  choices?: [value: string, title: string][];
  /** The bounds of a whole number. */
  whole?: [min: number, max: number];
  /** Settings that mean nothing once this one changes. */
  resets?: string[];
  /** Begins a group of fields. */
  heading?: string;
}

type Extras = Pick<Field, "hint" | "unit" | "angular" | "path" | "resets" | "heading">;

/** Each method lists a field for the panel, and returns its value in force. */
export interface Form {
  /** Whether a setting is given. It lists nothing. */
  has(key: string): boolean;
  amount(key: string, title: string, standard: Amount, extras?: Extras): Amount;
  text(key: string, title: string, standard: string, extras?: Extras): string;
  choice<T extends string>(
    key: string,
    title: string,
    standard: T,
    choices: [T, string][],
    extras?: Extras,
  ): T;
  /** One of the engine's options, as its table has it but for the page's `changes`. It needs a default. */
  option<Value>(key: Key<Value>, changes?: Partial<Field>): Value;
  /** Every option that has a title and is not listed yet, less those that `changes` sets to null. */
  others<Options>(
    keys: KeysOf<Options>,
    changes?: { [Name in keyof Options]?: Partial<Field> | null },
  ): Partial<Options>;
}

const AUTOMATIC: [string, string] = ["", "Automatic"];
const YES_OR_NO: Field["choices"] = [
  ["", "No"],
  ["true", "Yes"],
];

function fieldOf({ name, kind, title = name, standard, unit, bounds, choices, required }: Key): Field {
  const offered = choices?.map(({ word, title }): [string, string] => [word, title]);
  if (standard === undefined && !required) offered?.unshift(AUTOMATIC);
  return {
    key: name,
    title,
    standard: (standard as Amount | undefined) ?? "",
    unit,
    whole: bounds,
    choices: kind === "flag" ? YES_OR_NO : offered,
  };
}

/** A list is written with semicolons. */
export const listIn = (text: string) =>
  text
    .split(";")
    .map((item) => item.trim())
    .filter(Boolean);

/** An empty box leaves the option to the engine. */
function optionFrom({ kind, many }: Key, amount: Amount): unknown {
  if (amount === "") return undefined;
  if (many !== "one") return listIn(String(amount));
  if (kind === "flag") return true;
  return kind === "name" || kind === "formula" ? String(amount) : amount;
}

export function accepts({ choices, whole }: Field, value: Amount): boolean {
  if (choices) return choices.some(([choice]) => choice === value);
  return !whole || (Number.isInteger(value) && Number(value) >= whole[0] && Number(value) <= whole[1]);
}

/** What the form calls the option that an error names; empty if it has no box. */
export function placeOf(path: string, fields: Field[]): string {
  const option = path.replace(/\[\d+\]$/, "");
  let heading = "";
  for (const field of fields) {
    heading = field.heading ?? heading;
    if (field.path ? option === field.path : [field.key, `measure.${field.key}`].includes(option))
      return field.path === "plane" ? heading : [heading, field.title].filter(Boolean).join(", ");
  }
  return "";
}

/** The options that `ask` makes of the given values, and the fields that it asked for. */
export function fillForm<Options>(values: Record<string, Amount>, ask: (form: Form) => Options) {
  const fields: Field[] = [];
  function inForce(field: Field): Amount {
    const value = own(values, field.key);
    const given = value !== undefined && accepts(field, value) ? value : undefined;
    fields.push({ ...field, given });
    return given ?? field.standard;
  }
  const amount: Form["amount"] = (key, title, standard, extras) =>
    inForce({ key, title, standard, ...extras });
  const option = <Value>(key: Key<Value>, changes?: Partial<Field>) =>
    optionFrom(key, inForce({ ...fieldOf(key), ...changes })) as Value;
  const options = ask({
    amount,
    has: (key) => own(values, key) !== undefined,
    text: (...field) => String(amount(...field)),
    option,
    others(keys, changes) {
      const changed: Record<string, Partial<Field> | null | undefined> = changes ?? {};
      const wanted = Object.values<Key>(keys).filter(
        ({ name, title }) => title && changed[name] !== null && !fields.some(({ key }) => key === name),
      );
      return Object.fromEntries(
        wanted.map((key) => [key.name, option(key, changed[key.name] ?? {})]),
      ) as never;
    },
    choice: (key, title, standard, choices, extras) =>
      inForce({ key, title, standard, choices, ...extras }) as typeof standard,
  });
  return { options, fields };
}
