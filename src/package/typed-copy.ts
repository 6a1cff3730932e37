import { templates } from "#presets";
import { refuse } from "./arguments.ts";
import { ScenarioError } from "./errors.ts";
import { isObject } from "./json.ts";
import { readAmount } from "./link.ts";
import type {
  Adjustable,
  Amount,
  Description,
  Display,
  Engine,
  Motion,
  Quantity,
  Scenario,
  TypedModel,
  Value,
} from "./types.ts";

/** A built-in's typed form. Its parameters, and the labels of bare names, come from the built-in itself. */
export interface Template {
  model: TypedModel;
  /** Where the start names differ: `{formula}` stands for that formula's value in the built-in at t = 0. */
  start?: Record<string, string>;
  /** The parameter that says how often each `<<text>>` is written out, with j = 1, 2, ... */
  repeats?: string;
}

const BRACED = /\{(.*?)\}/g;
/** What a change of coordinates leaves of a zero is below this share of the start's largest value. */
const ROUNDING = 4 * Number.EPSILON;

function withMotion<T>(motion: Motion, use: (motion: Motion) => T): T {
  try {
    return use(motion);
  } finally {
    motion.dispose();
  }
}

function displayOf({ unit, label, min, max }: Partial<Adjustable> = {}): Display {
  const given = Object.entries({ unit, label, min, max }).filter(([, value]) => (value ?? "") !== "");
  return Object.fromEntries(given);
}

function writeOut(model: TypedModel, count: number): TypedModel {
  const termAt = (term: string, j: number) =>
    j === 1 ? term.replace(/\/j\b|\bj\*/g, "") : term.replace(/\bj\b/g, String(j));
  const repeat = (_: string, term: string) =>
    Array.from({ length: count }, (_, i) => termAt(term, i + 1)).join("");
  return JSON.parse(JSON.stringify(model).replace(/<<(.*?)>>/g, repeat));
}

function modelOf({ model, repeats }: Template, source: Description): TypedModel {
  const known: Quantity[] = [...source.initial, ...source.columns];
  const display = (name: string) => displayOf(known.find((quantity) => quantity.name === name));
  const count = source.parameters.find(({ name }) => name === repeats)?.value ?? 0;
  const { coordinates = [], definitions = {}, ...dynamics } = writeOut(model, count);
  const parameters = source.parameters.filter(({ name }) => name !== repeats);
  return {
    coordinates: coordinates.map((name) => (typeof name === "string" ? { name, ...display(name) } : name)),
    parameters: Object.fromEntries(
      parameters.map((parameter) => [parameter.name, { value: parameter.value, ...displayOf(parameter) }]),
    ),
    definitions: Object.fromEntries(
      Object.entries(definitions).map(([name, formula]) => [
        name,
        typeof formula === "string" ? { formula, ...display(name) } : formula,
      ]),
    ),
    ...dynamics,
  };
}

function startOf({ start }: Template, scenario: Scenario, motion: Motion): Record<string, Amount> {
  if (!start) {
    const standard = motion.description.initial.map(({ name, value }) => [name, value]);
    return scenario.initial ?? Object.fromEntries(standard);
  }
  const formulas = Object.values(start).flatMap((text) =>
    [...text.matchAll(BRACED)].map(([, inside = ""]) => inside),
  );
  const values = motion.sample([0], [...new Set(formulas)]);
  const exact = (formula: string) => values[formula]?.[0] ?? Number.NaN;
  const rounding = ROUNDING * Math.max(...formulas.map((formula) => Math.abs(exact(formula))));
  const valueAtStart = (_: string, formula: string) =>
    Math.abs(exact(formula)) < rounding ? "0" : String(Number(exact(formula).toPrecision(15)));
  const written = (text: string) =>
    text.replace(BRACED, valueAtStart).replace(/^0\*\w+(?: \+ |$)/, "") || "0";
  return Object.fromEntries(Object.entries(start).map(([name, text]) => [name, readAmount(written(text))]));
}

/** The model's defaults are this scenario's numbers. A formula is kept too, so that it goes on following them. */
function formulasOf({ repeats }: Template, scenario: Scenario): Record<string, Value> {
  const isKept = ([name, value]: [string, Value]) =>
    typeof value === "string" && !(repeats && `${name} ${value}`.includes(repeats));
  return Object.fromEntries(Object.entries(scenario.parameters ?? {}).filter(isKept));
}

function canPlot(motion: Motion, plot: unknown): boolean {
  if (!isObject(plot)) return false;
  const formulas = [plot.x ?? [], plot.y ?? []].flat().map(String);
  try {
    motion.sample([0], formulas);
    return true;
  } catch (error) {
    if (error instanceof ScenarioError) return false;
    throw error;
  }
}

/** Drops the plots of columns that only the built-in has. With none left, the page picks its own. */
function viewOf(engine: Engine, { model, initial, view = {} }: Scenario): Record<string, unknown> {
  const { plots, ...rest } = view;
  if (!Array.isArray(plots)) return view;
  const kept = withMotion(engine.open({ model, initial }), (motion) =>
    plots.filter((plot) => canPlot(motion, plot)),
  );
  return kept.length > 0 ? { ...rest, plots: kept } : rest;
}

export function typedCopy(engine: Engine, given: Scenario): Scenario {
  if (isObject(given.model)) return given;
  const scenario = engine.read(given);
  const name = String(scenario.model);
  const template = templates[name] ?? refuse("model", `${name} has no typed form`);
  const { parameters: _, ...kept } = scenario;
  const copy: Scenario = withMotion(engine.open(scenario), (motion) => ({
    ...kept,
    title: scenario.title || engine.models().find((model) => model.name === name)?.title,
    model: modelOf(template, motion.description),
    initial: startOf(template, scenario, motion),
  }));
  const formulas = formulasOf(template, scenario);
  if (Object.keys(formulas).length > 0) copy.parameters = formulas;
  if (copy.view) copy.view = viewOf(engine, copy);
  return copy;
}
