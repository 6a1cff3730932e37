import createModule, { type MainModule, type Motion as NativeMotion } from "#engine";
import { EngineJob } from "./analysis-job.ts";
import { scenarioText } from "./arguments.ts";
import { unwrap, unwrapJson } from "./errors.ts";
import type { Reader } from "./link-scenario.ts";
import { EngineMotion } from "./motion.ts";
import { createOpener } from "./opening.ts";
import { createGraphics } from "./stage.ts";
import type { Graphics } from "./stage-types.ts";
import type { Engine, Scenario } from "./types.ts";

/** What it takes to play a scenario. The compact player's smaller wasm holds no more. */
export type CoreEngine = Graphics &
  Reader &
  Pick<Engine, "open" | "models" | "readName" | "openWithPauses" | "answersJob" | "convert">;

export function instantiate(compiled: WebAssembly.Module): Promise<MainModule> {
  return new Promise((resolve, reject) => {
    const instantiateWasm = (
      imports: WebAssembly.Imports,
      receive: (instance: WebAssembly.Instance, module: WebAssembly.Module) => void,
    ): object => {
      WebAssembly.instantiate(compiled, imports)
        .then((instance) => receive(instance, compiled))
        .catch(reject);
      return {};
    };
    createModule({ instantiateWasm }).then(resolve, reject);
  });
}

export function createCore(module: MainModule, presets: Record<string, Scenario>): CoreEngine {
  const openWithPauses = createOpener(module);
  return {
    ...createGraphics(module),
    openWithPauses(scenario, isWanted = () => true) {
      const text = scenarioText(scenario);
      const wrap = (native: NativeMotion) => new EngineMotion(() => unwrap(module.open(text)), native);
      const opened = openWithPauses(text, isWanted);
      return opened instanceof Promise ? opened.then(wrap) : wrap(opened);
    },
    open(scenario) {
      const text = scenarioText(scenario);
      return new EngineMotion(() => unwrap(module.open(text)));
    },
    read: (scenario, overrides) =>
      unwrapJson(module.normalize(scenarioText(scenario), overrides ? JSON.stringify(overrides) : "")),
    models: () => unwrap(module.models()),
    readName: (text) => unwrap(module.readName(String(text))),
    answersJob: (scenario) =>
      new EngineJob(unwrap(module.answersJob(scenarioText(scenario))), (result: never) => result),
    convert: (value, unit = "") => unwrap(module.convert(String(value), String(unit))),
    presets: () => structuredClone(presets),
  };
}
