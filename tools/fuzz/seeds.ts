import { readFileSync } from "node:fs";
import { join } from "node:path";
import { findFiles } from "../lib/files.ts";
import { root } from "../lib/paths.ts";

function readAll(folder: string, pattern: RegExp) {
  return findFiles([folder], pattern).map((file) => JSON.parse(readFileSync(join(root, file), "utf8")));
}

/** The presets and cases, without the prose and the view, which the engine does not look into. */
function scenarios(): { model?: unknown }[] {
  const cases = readAll("tests/cases", /\.json$/).flatMap((entry) => entry.scenario ?? []);
  return [...readAll("models", /^models\/[^/]+\/[^/]+\.json$/), ...cases].map(
    ({ title: _title, description: _description, view: _view, ...scenario }) => scenario,
  );
}

function textsIn(value: unknown): string[] {
  if (typeof value === "string") return [value];
  return value && typeof value === "object" ? Object.values(value).flatMap(textsIn) : [];
}

const inputsOf = (target: string) =>
  findFiles([`tests/fuzz/inputs/${target}`], /\.txt$/).map((file) => readFileSync(join(root, file), "utf8"));

export const scenarioSeeds = () => scenarios().map((scenario) => JSON.stringify(scenario));
export const formulaSeeds = () => [...new Set(scenarios().flatMap(({ model }) => textsIn(model)))];
export const notationSeeds = () => [...inputsOf("notation"), ...formulaSeeds()];
export const analysisSeeds = () => inputsOf("analysis");

/** libFuzzer's dictionary, from words that spaces and lines separate. */
export function toDictionary(words: string): string {
  const toEscapes = (word: string) => Buffer.from(word).toString("hex").replace(/../g, "\\x$&");
  return (words.match(/\S+/g) ?? []).map((word) => `"${toEscapes(word)}"\n`).join("");
}
