import { XzReadableStream } from "xz-decompress";
import { names } from "#presets";
import { type CoreEngine, createCore, instantiate } from "../../src/package/engine-core.ts";
import { refusePreset } from "../../src/package/link-scenario.ts";
import { PLAYER_FILES } from "../../src/package/one-file.ts";
import type { Scenario } from "../../src/package/types.ts";
import { beside, loadFile, ownAddress } from "./load-files.ts";

declare global {
  /** The wasm as xz in base64, once its script has run. */
  var leastActionWasm: string | undefined;
  /** Each preset's script adds it here. */
  var leastActionPresets: Record<string, Scenario>;
}

/** Unpacks each piece as it arrives. */
async function compilePacked({ body }: Response): Promise<WebAssembly.Module> {
  if (!body) throw new Error("The engine could not be downloaded.");
  return WebAssembly.compile(await new Response(new XzReadableStream(body)).arrayBuffer());
}

async function compileFromScript(): Promise<WebAssembly.Module> {
  if (!globalThis.leastActionWasm) await loadFile(PLAYER_FILES.engine, "The engine");
  const binary = atob(globalThis.leastActionWasm ?? "");
  return compilePacked(new Response(new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i))));
}

const compileFromFile = () => fetch(beside("player.wasm.xz")).then(compilePacked);

async function downloadPreset(name: string): Promise<void> {
  if (!names.includes(name)) refusePreset(name, names);
  if (!ownAddress) throw new Error("A one-file page has no presets. Load the scenario itself.");
  if (!leastActionPresets[name]) await loadFile(`presets/${name}.js`, `The preset ${name}`);
}

export async function loadEngine(): Promise<CoreEngine> {
  // With an opaque origin, a fetch would download the file and only then be refused it.
  const mayFetch = ownAddress.startsWith("http") && origin !== "null";
  const compiled = await (mayFetch ? compileFromFile().catch(compileFromScript) : compileFromScript());
  const module = await instantiate(compiled);
  module.allowCompiling(true);
  globalThis.leastActionPresets = {};
  return { ...createCore(module, leastActionPresets), downloadPreset };
}
