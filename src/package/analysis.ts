import type { MainModule } from "#engine";
import { complete, EngineJob } from "./analysis-job.ts";
import type {
  Analyses,
  ConservedResult,
  FitResult,
  Job,
  JobKinds,
  ModesResult,
  NormalMode,
  PeriodicResult,
  PoincareResult,
  SolveResult,
  SweepOptions,
  TwinsResult,
} from "./analysis-types.ts";
import { refuse, scenarioText, toColumns, wholeNumber } from "./arguments.ts";
import { unwrap, unwrapJson } from "./errors.ts";
import { detachReadings } from "./fit-readings.ts";
import type { Scenario, ScenarioInput } from "./types.ts";

type Initial = Record<string, number>;
type NativePoincare = Omit<PoincareResult, "columns" | "points"> & {
  names: string[];
  values: Float64Array[];
};
type NativeConserved = Omit<ConservedResult, "drift"> & { t: Float64Array; changes: Float64Array[] };
type NativeTwins = Omit<TwinsResult, "scenarios"> & { starts: Initial[] };
type NativeModes = Omit<ModesResult, "frequencies" | "shapes" | "modes"> & {
  modes: (Omit<NormalMode, "scenario"> & { initial: Initial })[];
};
type NativePeriodic = Omit<PeriodicResult, "scenario"> & { initial: Initial; parameters: Initial };

/** The engine reads and checks the options itself, as it does a scenario. */
function optionsText(options: unknown): string {
  if (typeof options !== "object" || options === null || Array.isArray(options))
    refuse("options", "this must be an object");
  return JSON.stringify(options, (_key, value) =>
    ArrayBuffer.isView(value) ? [...(value as Float64Array)] : value,
  );
}

const startingAt = (scenario: Scenario, initial: Initial): Scenario => ({ ...scenario, initial });

function toPoincare({ names, values, ...rest }: NativePoincare): PoincareResult {
  const [x, y] = values.slice(names.length) as [Float64Array, Float64Array];
  return { columns: toColumns(names, values.slice(0, names.length)), points: { x, y }, ...rest };
}

function toConserved({ t, changes, ...rest }: NativeConserved): ConservedResult {
  const names = rest.quantities.map(({ name }) => name);
  return { ...rest, drift: toColumns(["t", ...names], [t, ...changes]) };
}

function toTwins({ starts, ...rest }: NativeTwins, scenario: Scenario): TwinsResult {
  return { ...rest, scenarios: starts.map((start, i) => (i === 0 ? scenario : startingAt(scenario, start))) };
}

function toModes({ modes, ...rest }: NativeModes, scenario: Scenario): ModesResult {
  return {
    frequencies: modes.map(({ frequency }) => frequency),
    shapes: modes.map(({ shape }) => shape),
    ...rest,
    modes: modes.map(({ initial, ...mode }) => ({ ...mode, scenario: startingAt(scenario, initial) })),
  };
}

function toPeriodic({ initial, parameters, ...rest }: NativePeriodic, scenario: Scenario): PeriodicResult {
  const changed = Object.keys(parameters).length > 0 && {
    parameters: { ...scenario.parameters, ...parameters },
  };
  return { ...rest, scenario: { ...startingAt(scenario, initial), ...changed } };
}

const asItIs = (result: never) => result;
/** `set` gives the scenario with other parameters or start values. */
type Converter<Result> = (native: never, scenario: Scenario, set: (values: Initial) => Scenario) => Result;

const CONVERTERS: { [Kind in keyof JobKinds]: Converter<JobKinds[Kind][1]> } = {
  swings: asItIs,
  modes: toModes,
  periodic: toPeriodic,
  poincare: toPoincare,
  potential: asItIs,
  lyapunov: asItIs,
  conserved: toConserved,
  spectrum: asItIs,
  twins: toTwins,
  sweep: asItIs,
  answers: asItIs,
  fit: (native: Omit<FitResult, "scenario">, _scenario, set) => ({ ...native, scenario: set(native.values) }),
  solve: (native: Omit<SolveResult, "scenario">, _scenario, set) => ({
    ...native,
    scenario: set(native.values),
  }),
};

export function createAnalyses(module: MainModule): Omit<Analyses, "answersJob"> {
  const read = (scenario: ScenarioInput, overrides = "") =>
    unwrapJson<Scenario>(module.normalize(scenarioText(scenario), overrides));

  function begin<Result>(
    kind: string,
    scenario: ScenarioInput,
    options: unknown,
    convert: Converter<Result>,
  ): Job<Result> {
    const plain = read(scenario);
    const [brief, attached] = kind === "fit" ? detachReadings(options) : [options, []];
    return new EngineJob(
      unwrap(module.beginJob(kind, scenarioText(scenario), optionsText(brief), attached)),
      (native: never) => convert(native, plain, (set) => read(scenario, JSON.stringify({ set }))),
    );
  }

  function job<Kind extends keyof JobKinds>(
    kind: Kind,
    scenario: ScenarioInput,
    options: JobKinds[Kind][0],
  ): Job<JobKinds[Kind][1]> {
    if (!Object.hasOwn(CONVERTERS, kind))
      refuse("kind", `there is no such job; the jobs are ${Object.keys(CONVERTERS).join(", ")}`);
    return begin(kind, scenario, options, CONVERTERS[kind]);
  }

  function sweepScenario(scenario: ScenarioInput, options: SweepOptions, cell: number): Scenario {
    const { x, y } = complete(job("sweep", scenario, { ...options, cells: [] }));
    wholeNumber("cell", cell, 0, x.length * (y?.length ?? 1) - 1);
    const set = { [options.x.name]: x[cell % x.length] };
    if (options.y && y) set[options.y.name] = y[Math.floor(cell / x.length)];
    return read(scenario, JSON.stringify({ set }));
  }

  return {
    job,
    sweepScenario,
    poincare: (scenario, options) => complete(job("poincare", scenario, options)),
    potential: (scenario, options = {}) => complete(job("potential", scenario, options)),
    potentialStart: (scenario, options) =>
      complete(begin("potentialStart", scenario, options, (initial, plain) => startingAt(plain, initial))),
    lyapunov: (scenario, options = {}) => complete(job("lyapunov", scenario, options)),
    conserved: (scenario, options = {}) => complete(job("conserved", scenario, options)),
    spectrum: (scenario, options = {}) => complete(job("spectrum", scenario, options)),
    twins: (scenario, options = {}) => complete(job("twins", scenario, options)),
    sweep: (scenario, options) => complete(job("sweep", scenario, options)),
    answers: (scenario, options = {}) => complete(job("answers", scenario, options)),
    fit: (scenario, options) => complete(job("fit", scenario, options)),
    solve: (scenario, options) => complete(job("solve", scenario, options)),
    swings: (scenario, options) => complete(job("swings", scenario, options)),
    modes: (scenario, options = {}) => complete(job("modes", scenario, options)),
    periodic: (scenario, options) => complete(job("periodic", scenario, options)),
    sectionStart: (scenario, options) =>
      complete(begin("sectionStart", scenario, options, (initial, plain) => startingAt(plain, initial))),
  };
}
