import presets from "#presets";
import { createEngine } from "../../src/package/engine.ts";
import { fetchWasm } from "../../src/package/fetch-wasm.ts";
import type { Reader } from "../../src/package/link-scenario.ts";
import type { Engine } from "../../src/package/types.ts";

/** The whole engine, but its `presets` has the problems only once a link has named one. */
export async function loadEngine(): Promise<Engine & Reader> {
  const known = { ...presets };
  async function downloadPreset(name: string) {
    if (!Object.hasOwn(known, name)) Object.assign(known, (await import("#problems")).default);
  }
  return Object.assign(await createEngine({}, fetchWasm, known), { downloadPreset });
}
