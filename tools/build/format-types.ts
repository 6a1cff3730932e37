// The published TypeScript types of a scenario and of the analyses' options.

import { helpOf, selectorOf } from "../../src/package/format.ts";
import type { Format, Key, KeyRecord, Kind } from "../../src/package/format-types.ts";

const PLAIN_TYPES: Record<Exclude<Kind, "choice" | "record" | "model">, string> = {
  text: "string",
  name: "string",
  formula: "string",
  flag: "boolean",
  number: "number",
  whole: "number",
  amount: "Amount",
  value: "Value",
  shape: "unknown",
  point: "Amount[]",
  planePoint: "[number, number]",
  open: "Record<string, unknown>",
};

const comment = (text?: string) => (text ? `/** ${text}. */\n` : "");
const indented = (text: string) => text.replace(/^(?=.)/gm, "  ");
const union = (words: string[]) => words.map((word) => JSON.stringify(word)).join(" | ");

function commentOn(key: Key): string {
  const [least, most] = key.bounds ?? [];
  return comment(least === most ? helpOf(key) : `${helpOf(key)}. From ${least} to ${most}`);
}

/** Each named type that it meets is declared once, unless it is among the `imported`. */
class TypeWriter {
  readonly #declarations = new Map<string, string>();

  constructor(imported: string[] = []) {
    for (const name of imported) this.#declarations.set(name, "");
  }

  get text(): string {
    return [...this.#declarations.values()].filter(Boolean).join("\n");
  }

  record(record: KeyRecord): string {
    const { keys, type, help, main = "", shortens } = record;
    const short = shortens && keys[main];
    const forms = [...(short ? [this.#typeOf(short)] : []), ...this.#longForms(record)];
    return this.#named(type, forms.join(" | "), help, forms.length === 1);
  }

  #named(name: string | undefined, type: string, help?: string, isInterface = false): string {
    if (!name) return type;
    const declaration = isInterface ? `interface ${name} ${type}` : `type ${name} = ${type};`;
    if (!this.#declarations.has(name))
      this.#declarations.set(name, `${comment(help)}export ${declaration}\n`);
    return name;
  }

  /** One, or one for each group of the selector's choices that have the same keys. */
  #longForms(record: KeyRecord): string[] {
    const selector = selectorOf(record);
    if (!selector) return [this.#object(record.keys)];
    const sameKeys = (a: unknown, b: unknown) => JSON.stringify(a) === JSON.stringify(b);
    const forms = selector.choices.map(({ keys }) => {
      const choices = selector.choices.filter((other) => sameKeys(other.keys, keys));
      return this.#object({ ...record.keys, [selector.name]: { ...selector, choices }, ...keys });
    });
    return [...new Set(forms)];
  }

  #object(keys: KeyRecord["keys"]): string {
    const members = Object.values(keys).map(
      (key) => `${commentOn(key)}${key.name}${key.required ? "" : "?"}: ${this.#typeOf(key)};\n`,
    );
    return `{\n${indented(members.join(""))}}`;
  }

  #typeOf(key: Key): string {
    // Programs hand over scenes of any type.
    if (key.record?.keys.shapes) return "unknown";
    const one = this.#oneOf(key);
    const list = /^\w+$|]$/.test(one) ? `${one}[]` : `(${one})[]`;
    return {
      one,
      list: one === "number" ? "ArrayLike<number>" : list,
      oneOrList: `${one} | ${list}`,
      pair: `[${one}, ${one}]`,
      byName: `Record<string, ${one}>`,
    }[key.many];
  }

  #oneOf({ kind, choices = [], type, record = { keys: {} } }: Key): string {
    if (kind === "choice") return this.#named(type, union(choices.map(({ word }) => word)));
    if (kind === "record") return this.record(record);
    return kind === "model" ? `string | ${this.record(record)}` : PLAIN_TYPES[kind];
  }
}

export function scenarioTypes({ scenario, overrides, display }: Format): string {
  const writer = new TypeWriter();
  for (const record of [display, scenario, overrides]) writer.record(record);
  const amount = `${comment('A number, or a formula of the parameters such as `"20 deg"`')}export type Amount = number | string;`;
  const value = `${comment("An amount, or a list: a vector, or a value for each member of a family")}export type Value = Amount | Value[];`;
  return `${amount}\n\n${value}\n\n${writer.text}`;
}

export function optionTypes({ section, analyses }: Format): string {
  const imported = ["Amount", "Direction"];
  const writer = new TypeWriter(imported);
  for (const record of [section, ...analyses.map(({ options }) => options)]) writer.record(record);
  return `import type { ${imported.join(", ")} } from "./scenario.js";\n\n${writer.text}`;
}
