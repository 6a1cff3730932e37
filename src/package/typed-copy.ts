import { templates } from "#presets";
import { refuse } from "./arguments.ts";
import { ScenarioError } from "./errors.ts";
import { isObject } from "./json.ts";
import type {
  Adjustable,
  Description,
  Display,
  Engine,
  Motion,
  Quantity,
  Scenario,
  TypedModel,
  Value,
} from "./types.ts";

/**
 * A built-in's typed form: a scenario to which the built-in adds its parameters, and the labels of bare names.
 * With neither `initial` nor `measured`, it takes the built-in's start as that is written.
 */
export interface Template extends Pick<Scenario, "initial"> {
  model: Omit<TypedModel, "parameters"> & { parameters?: Record<string, Display & { value: Value }> };
  /** Formulas of the built-in. Each one's value at t = 0 goes to the parameter or start value of that name. */
  measured?: Record<string, string | string[]>;
}

type Measurements = Record<string, number | number[]>;

/** What a change of coordinates leaves of a zero is below this share of the start's largest value. */
const ROUNDING = 4 * Number.EPSILON;

function withMotion<T>(motion: Motion, use: (motion: Motion) => T): T {
  try {
    return use(motion);
  } finally {
    motion.dispose();
  }
}

function mapValues<A, B>(
  record: Record<string, A>,
  change: (value: A, name: string) => B,
): Record<string, B> {
  return Object.fromEntries(Object.entries(record).map(([name, value]) => [name, change(value, name)]));
}

function displayOf({ unit, label, min, max }: Partial<Adjustable> = {}): Display {
  const given = Object.entries({ unit, label, min, max }).filter(([, value]) => (value ?? "") !== "");
  return Object.fromEntries(given);
}

function measure({ measured = {} }: Template, motion: Motion): Measurements {
  const formulas = Object.values(measured).flat();
  if (formulas.length === 0) return {};
  const values = motion.sample([0], formulas);
  const exact = (formula: string) => values[formula]?.[0] ?? Number.NaN;
  const rounding = ROUNDING * Math.max(...formulas.map((formula) => Math.abs(exact(formula))));
  const rounded = (formula: string) =>
    Math.abs(exact(formula)) <= rounding ? 0 : Number(exact(formula).toPrecision(15));
  return mapValues(measured, (each) => (Array.isArray(each) ? each.map(rounded) : rounded(each)));
}

function modelOf({ model }: Template, source: Description, measurements: Measurements): TypedModel {
  const known: Quantity[] = [...source.initial, ...source.columns];
  const display = (name: string) => displayOf(known.find((quantity) => quantity.name === name));
  const { coordinates = [], parameters = {}, definitions = {}, ...dynamics } = structuredClone(model);
  return {
    coordinates: coordinates.map((name) => (typeof name === "string" ? { name, ...display(name) } : name)),
    parameters: {
      ...Object.fromEntries(
        source.parameters.map((parameter) => [
          parameter.name,
          { value: parameter.value, ...displayOf(parameter) },
        ]),
      ),
      ...mapValues(parameters, (own, name) => ({ ...own, value: measurements[name] ?? own.value })),
    },
    definitions: mapValues(definitions, (formula, name) =>
      typeof formula === "string" ? { formula, ...display(name) } : formula,
    ),
    ...dynamics,
  };
}

function startOf(
  { model, initial, measured }: Template,
  scenario: Scenario,
  source: Description,
  measurements: Measurements,
): Scenario["initial"] {
  if (!initial && !measured)
    return scenario.initial ?? Object.fromEntries(source.initial.map(({ name, value }) => [name, value]));
  const starts = Object.entries(measurements).filter(([name]) => !model.parameters?.[name]);
  return { ...initial, ...Object.fromEntries(starts) };
}

/** The model's defaults are this scenario's numbers. A formula is kept too, so that it goes on following them. */
function formulasOf({ parameters = {} }: Scenario): Record<string, Value> {
  return Object.fromEntries(Object.entries(parameters).filter(([, value]) => typeof value === "string"));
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
  const [source, measurements] = withMotion(
    engine.open(scenario),
    (motion) => [motion.description, measure(template, motion)] as const,
  );
  const copy: Scenario = {
    ...kept,
    title: scenario.title || engine.models().find((model) => model.name === name)?.title,
    model: modelOf(template, source, measurements),
    initial: startOf(template, scenario, source, measurements),
  };
  const formulas = formulasOf(scenario);
  if (Object.keys(formulas).length > 0) copy.parameters = formulas;
  if (copy.view) copy.view = viewOf(engine, copy);
  return copy;
}
