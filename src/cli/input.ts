import { createReadStream, existsSync } from "node:fs";
import { parseLink, readAmount } from "../package/link.ts";
import { resolveLink } from "../package/link-scenario.ts";
import type { Amount, Engine, Scenario, ScenarioInput } from "../package/types.ts";
import { type Arguments, type Context, type Option, UsageError } from "./command.ts";

export const INPUT_OPERAND = {
  name: "INPUT",
  help: "a scenario file, - for standard input, a link, a built-in name or model/preset",
};

export const SET_OPTION: Option = {
  value: "NAME=VALUE",
  help: "change a parameter, a start name, duration or solver.KEY (may be repeated)",
  repeats: true,
};

// Well past the engine's limit on a scenario, which it then names.
const MAX_BYTES = 4 << 20;
const FETCH_MILLISECONDS = 30_000;

/** Stops early on a huge or endless stream. */
export async function readBytes(stream: AsyncIterable<Uint8Array>, limit = MAX_BYTES): Promise<Uint8Array> {
  const chunks: Uint8Array[] = [];
  let length = 0;
  for await (const chunk of stream) {
    chunks.push(chunk);
    length += chunk.length;
    if (length > limit) break;
  }
  return Buffer.concat(chunks);
}

function cannotRead(place: string, error: unknown): UsageError {
  const { message, cause } = error as Error;
  return new UsageError(`Cannot read ${place}: ${cause instanceof Error ? cause.message : message}`);
}

function readFile(path: string): Promise<Uint8Array> {
  return readBytes(createReadStream(path)).catch((error) => Promise.reject(cannotRead(path, error)));
}

/** As on the page, `src` is https, or lies beside the link's own address. */
async function fetchSource(src: string, link: string): Promise<Uint8Array> {
  const base = /^https?:\/\//i.test(link) && URL.canParse(link) ? new URL(link) : undefined;
  const url = URL.canParse(src, base?.href) ? new URL(src, base) : undefined;
  if (!url || (url.protocol !== "https:" && url.origin !== base?.origin)) {
    throw new UsageError(
      `src: "${src}" must be an https address, or relative to a link that has its whole address.`,
    );
  }
  try {
    const response = await fetch(url, {
      credentials: "omit",
      signal: AbortSignal.timeout(FETCH_MILLISECONDS),
    });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    return await readBytes(response.body as unknown as AsyncIterable<Uint8Array>);
  } catch (error) {
    throw cannotRead(url.href, error);
  }
}

function readLink(engine: Engine, text: string, context: Context): Promise<Scenario> {
  const link = parseLink(text);
  for (const key of link.unknown)
    context.warn(`warning: the link's key "${key}" means nothing, and is ignored`);
  return resolveLink(engine, link, (src) => fetchSource(src, text));
}

function unknownInput(input: string, models: string[], presets: string[]): UsageError {
  const siblings = presets.filter((name) => name.split("/")[0] === input.split("/")[0]);
  const hint =
    siblings.length > 0
      ? `Choose from ${siblings.join(", ")}.`
      : `The built-in models are ${models.join(", ")}; "least-action list" also shows the presets.`;
  return new UsageError(`There is no file, built-in model or preset "${input}". ${hint}`);
}

/** The scenario that INPUT names, not yet checked. */
export async function findInput(engine: Engine, input: string, context: Context): Promise<ScenarioInput> {
  if (input === "-") return readBytes(context.stdin());
  // Names come before files, so that a folder named after a model does not hide it.
  const models = engine.models().map(({ name }) => name);
  if (models.includes(input)) return { model: input };
  const presets = new Map(Object.entries(engine.presets()));
  const preset = presets.get(input);
  if (preset) return preset;
  if (existsSync(input)) return readFile(input);
  if (/^https?:\/\/|=/i.test(input)) return readLink(engine, input, context);
  throw unknownInput(input, models, [...presets.keys()]);
}

function readSetting(text: string): [string, Amount] {
  const [, name, value] = /^\s*([^=]*[^=\s])\s*=\s*(\S.*?)\s*$/s.exec(text) ?? [];
  if (!name || !value) throw new UsageError(`--set takes NAME=VALUE, such as --set k=40, not "${text}".`);
  return [name, readAmount(value)];
}

/** The scenario that a command's INPUT names, with its `--set` options applied. */
export async function readScenario(engine: Engine, args: Arguments, context: Context): Promise<Scenario> {
  const set = Object.fromEntries((args.options.get("set") ?? []).map(readSetting));
  return engine.read(await findInput(engine, args.operand ?? "-", context), { set });
}
