import type { MainModule } from "#engine";
import { openTrialPaths } from "./action.ts";
import { createAnalyses } from "./analysis.ts";
import {
  allowOptions,
  numberList,
  refuse,
  scenarioText,
  textList,
  toColumns,
  wholeNumber,
} from "./arguments.ts";
import { createCore, instantiate } from "./engine-core.ts";
import { unwrap, unwrapJson } from "./errors.ts";
import { nativeMotion } from "./motion.ts";
import { typedCopy } from "./typed-copy.ts";
import type { Engine, LoadOptions, RunOptions, RunResult, Scenario, ScenarioInput } from "./types.ts";

const DEFAULT_SAMPLES = 1001;
const MAX_SAMPLES = 10_000_000;

type NativeRun = Omit<RunResult, "columns"> & { names: string[]; values: Float64Array[] };

function run(module: MainModule, scenario: ScenarioInput, options: RunOptions): RunResult {
  allowOptions(options, ["times", "samples", "at", "columns"]);
  if (options.at !== undefined && (typeof options.at !== "string" || options.at === ""))
    refuse("at", "this must be an event's name");
  if (options.at !== undefined && (options.times !== undefined || options.samples !== undefined))
    refuse("at", "give only one of at, times and samples");
  if (options.times !== undefined && options.samples !== undefined)
    refuse("samples", "give times or samples, not both");
  const { names, values, ...rest } = unwrap<NativeRun>(
    module.run(
      scenarioText(scenario),
      options.columns === undefined ? null : textList("columns", options.columns),
      options.times === undefined ? null : numberList("times", options.times),
      wholeNumber("samples", options.samples ?? DEFAULT_SAMPLES, 1, MAX_SAMPLES),
      options.at ?? null,
    ),
  );
  return { columns: toColumns(names, values), ...rest };
}

/** An engine with memory of its own. `fetchWasm` is the platform's way to engine.wasm. */
export async function createEngine(
  options: LoadOptions,
  fetchWasm: () => Promise<BufferSource>,
  presets: Record<string, Scenario>,
): Promise<Engine> {
  const wasm = options.wasm ?? (await fetchWasm());
  const compiled = wasm instanceof WebAssembly.Module ? wasm : await WebAssembly.compile(wasm);
  const module = await instantiate(compiled);
  unwrap(module.allowCompiling(options.interpret !== true));
  const engine: Engine = {
    ...createCore(module, presets),
    ...createAnalyses(module),
    wasm: compiled,
    run: (scenario, runOptions = {}) => run(module, scenario, runOptions),
    trialPaths: (scenario) => openTrialPaths(module, scenario),
    typedCopy: (scenario) => typedCopy(engine, scenario),
    translate: (scenario) => unwrapJson(module.translate(scenarioText(scenario))),
    typeset: (formula, { names = [], equation = false } = {}) =>
      unwrap(module.typeset(String(formula), textList("names", names), equation)),
    propose: (text, { field = "model.lagrangian", scenario = "{}" } = {}) =>
      unwrap(module.propose(String(text), String(field), scenarioText(scenario))),
    equations: (scenario) => unwrap(module.equations(scenarioText(scenario))),
    derivation: (scenario, coordinate) =>
      unwrap(module.derivation(scenarioText(scenario), coordinate === undefined ? null : String(coordinate))),
    readEquation: (scenario, equation) =>
      unwrap(module.readEquation(scenarioText(scenario), String(equation))),
    checkEquation: (scenario, equation) =>
      unwrap(module.checkEquation(scenarioText(scenario), String(equation))),

    freeBody: (motion, times, body) =>
      unwrap(
        module.freeBody(
          nativeMotion(motion),
          numberList("times", times),
          body === undefined ? null : String(body),
        ),
      ),
    energyBars: (motion, times) =>
      unwrap(module.energyBars(nativeMotion(motion), numberList("times", times))),
    memory: () => unwrap(module.memory()),
  };
  return engine;
}
