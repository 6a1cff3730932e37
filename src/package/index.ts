import { ALL_PRESETS } from "./all-presets.ts";
import { createEngine } from "./engine.ts";
import { fetchWasm } from "./fetch-wasm.ts";
import type { Engine, LoadOptions } from "./types.ts";

export * from "./public.ts";

export function load(options: LoadOptions = {}): Promise<Engine> {
  return createEngine(options, fetchWasm, ALL_PRESETS);
}
