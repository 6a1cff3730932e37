import { readFile } from "node:fs/promises";
import { ALL_PRESETS } from "./all-presets.ts";
import { createEngine } from "./engine.ts";
import type { Engine, LoadOptions } from "./types.ts";

export * from "./public.ts";

export function load(options: LoadOptions = {}): Promise<Engine> {
  return createEngine(options, () => readFile(new URL(import.meta.resolve("#engine-wasm"))), ALL_PRESETS);
}
