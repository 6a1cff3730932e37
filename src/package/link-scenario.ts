import { ScenarioError } from "./errors.ts";
import { applyPatch, isObject, own, patchBetween, sameJson } from "./json.ts";
import { formatLink, type Link, type LinkSource, parseLink } from "./link.ts";
import type { Amount, Engine, Scenario, ScenarioInput } from "./types.ts";

export interface Reader extends Pick<Engine, "read" | "presets"> {
  /** In the page and the compact player, whose `presets` has only those that were downloaded. */
  downloadPreset?(name: string): Promise<void>;
}

/** A scenario that a link can name, and list its changes to. */
export interface LinkBase {
  source: LinkSource;
  scenario: Scenario;
}

/** Gets the file that a link's `src` names. */
export type FetchScenario = (src: string) => Promise<ScenarioInput>;

export function refusePreset(name: string, names: string[]): never {
  const siblings = names.filter((other) => other.split("/")[0] === name.split("/")[0]);
  const choices = (siblings.length > 0 ? siblings : names).join(", ");
  throw new ScenarioError({
    field: "preset",
    reason: `there is no preset "${name}"; choose from ${choices}`,
  });
}

async function presetNamed(engine: Reader, name: string): Promise<Scenario> {
  await engine.downloadPreset?.(name);
  const presets = engine.presets();
  return own(presets, name) ?? refusePreset(name, Object.keys(presets));
}

/** The scenario that a link names, before its changes. */
export async function linkBase(
  engine: Reader,
  { source }: Link,
  fetchScenario: FetchScenario,
): Promise<LinkBase> {
  if (!source)
    throw new ScenarioError({ field: "", reason: "The link has none of model, preset, s and src." });
  if (source.key === "s") return { source, scenario: source.scenario };
  if (source.key === "model") return { source, scenario: { model: source.name } };
  if (source.key === "preset") return { source, scenario: await presetNamed(engine, source.name) };
  return { source, scenario: engine.read(await fetchScenario(source.name)) };
}

/** A scenario with a link's changes on top, checked by the engine. */
export function applyLink(engine: Reader, base: Scenario, link: Link): Scenario {
  const scenario = { ...base };
  if (link.duration !== undefined) scenario.duration = link.duration;
  if (link.solver) scenario.solver = applyPatch(base.solver, link.solver);
  if (link.view) scenario.view = applyPatch(base.view, link.view);
  return engine.read(scenario, { parameters: link.parameters ?? {}, initial: link.initial ?? {} });
}

/** The scenario of a link, in one step. */
export async function resolveLink(
  engine: Reader,
  link: Link,
  fetchScenario: FetchScenario,
): Promise<Scenario> {
  return applyLink(engine, (await linkBase(engine, link, fetchScenario)).scenario, link);
}

const SETTINGS = ["parameters", "solver", "view"];

/** Leaves out what says nothing. An empty `initial` does say something: start from zeros. */
function essence(scenario: Scenario): Scenario {
  const idle = ([key, value]: [string, unknown]) =>
    (key === "version" && value === 1) || (SETTINGS.includes(key) && isObject(value) && sameJson(value, {}));
  return Object.fromEntries(Object.entries(scenario).filter((entry) => !idle(entry))) as unknown as Scenario;
}

/** The parts that no readable key can change. */
function fixedParts({ model, title, description, events }: Scenario): unknown {
  return { model, title, description, events };
}

function restores(engine: Reader, base: Scenario, link: Link, wanted: Scenario): boolean {
  try {
    return sameJson(essence(applyLink(engine, base, parseLink(formatLink(link)))), wanted);
  } catch (error) {
    // By name, as the engine may come from another bundle.
    if ((error as Error).name === "ScenarioError") return false;
    throw error;
  }
}

/** The link that lists the changes to a base, if those restore the scenario. */
function changesTo(engine: Reader, { source, scenario: base }: LinkBase, wanted: Scenario): Link | null {
  if (!sameJson(fixedParts(base), fixedParts(wanted))) return null;
  let link: Link = {
    source,
    parameters: patchBetween(base.parameters, wanted.parameters) as Record<string, Amount>,
    initial: patchBetween(base.initial, wanted.initial) as Record<string, Amount>,
    solver: patchBetween(base.solver, wanted.solver),
    view: patchBetween(base.view, wanted.view),
  };
  if (wanted.duration !== undefined && wanted.duration !== base.duration) link.duration = wanted.duration;
  if (!restores(engine, base, link, wanted)) return null;
  // Only the engine knows a built-in's default start, so ask it which values go without saying.
  for (const name of base.initial || typeof base.model !== "string" ? [] : Object.keys(link.initial ?? {})) {
    const shorter = {
      ...link,
      initial: applyPatch(link.initial, { [name]: null }) as Record<string, Amount>,
    };
    if (restores(engine, base, shorter, wanted)) link = shorter;
  }
  return link;
}

/**
 * The shortest readable link that restores a scenario: changes to its built-in, to a preset or to `origin` (the
 * file that it came from). Failing those, and for a scenario with a mistake in it, the link holds all of it.
 */
export function shortestLink(engine: Reader, scenario: Scenario, origin?: LinkBase): Link {
  const wanted = essence(scenario);
  const bases = Object.entries(engine.presets()).map(
    ([name, preset]): LinkBase => ({ source: { key: "preset", name }, scenario: preset }),
  );
  const { model } = scenario;
  if (typeof model === "string") bases.push({ source: { key: "model", name: model }, scenario: { model } });
  if (origin?.source.key === "src") bases.push(origin);
  const links = bases.flatMap((base) => changesTo(engine, base, wanted) ?? []);
  links.sort((a, b) => formatLink(a).length - formatLink(b).length);
  return links[0] ?? { source: { key: "s", scenario: wanted } };
}
