import { XzReadableStream } from "xz-decompress";
import { names } from "#presets";
import { type CoreEngine, createCore, instantiate } from "../../src/package/engine-core.ts";
import { refusePreset } from "../../src/package/link-scenario.ts";
import { PLAYER_FILES } from "../../src/package/one-file.ts";
import type { Scenario } from "../../src/package/types.ts";

declare global {
  /** The wasm as xz in base64, once its script has run. */
  var leastActionWasm: string | undefined;
  /** Each preset's script adds it here. */
  var leastActionPresets: Record<string, Scenario>;
}

/** Empty in the one-file page. Its query names the build, which keeps a cache from mixing two. */
const ownAddress = (document.currentScript as HTMLScriptElement).src;
const beside = (name: string) => new URL(name + new URL(ownAddress).search, ownAddress).href;

function runScript(src: string, contents: string): Promise<unknown> {
  return new Promise((onload, reject) => {
    const onerror = () => reject(new Error(`${contents} could not be downloaded.`));
    document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
  });
}

/** Unpacks each piece as it arrives. */
async function compilePacked({ body }: Response): Promise<WebAssembly.Module> {
  if (!body) throw new Error("The engine could not be downloaded.");
  return WebAssembly.compile(await new Response(new XzReadableStream(body)).arrayBuffer());
}

async function compileFromScript(): Promise<WebAssembly.Module> {
  if (!globalThis.leastActionWasm) await runScript(beside(PLAYER_FILES.engine), "The engine");
  const binary = atob(globalThis.leastActionWasm ?? "");
  return compilePacked(new Response(new Uint8Array(binary.length).map((_, i) => binary.charCodeAt(i))));
}

const compileFromFile = () => fetch(beside("player.wasm.xz")).then(compilePacked);

async function downloadPreset(name: string): Promise<void> {
  if (!names.includes(name)) refusePreset(name, names);
  if (!ownAddress) throw new Error("A one-file page has no presets. Load the scenario itself.");
  if (!leastActionPresets[name]) await runScript(beside(`presets/${name}.js`), `The preset ${name}`);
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
