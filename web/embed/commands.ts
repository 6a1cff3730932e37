// What a parent page can ask. None of it waits for a frame: a player that is off screen gets none.

import { allowOptions, numberList, refuse, textList, wholeNumber } from "../../src/package/arguments.ts";
import { isObject, type JsonObject, own } from "../../src/package/json.ts";
import { parseLink } from "../../src/package/link.ts";
import { resolveLink } from "../../src/package/link-scenario.ts";
import type { Adjustable, Motion, Overrides, Scenario, ScenarioInput } from "../../src/package/types.ts";
import { describe } from "../store/amounts.ts";
import { errorOf } from "../store/errors.ts";
import { fetchScenario } from "../store/fetch-scenario.ts";
import type { CorePlayer } from "../store/player.ts";
import { prepared } from "../store/prepare.ts";

const DEFAULT_SAMPLES = 1001;
const MAX_ROWS = 100_000;
const SLICE_MILLISECONDS = 20;

interface Command {
  keys: string[];
  /** Answers with the player's state, unless it returns an answer of its own. */
  act(player: CorePlayer, request: JsonObject): unknown;
}

function scenarioOf({ links, doc }: CorePlayer): Scenario {
  const state = links.state.peek();
  if (state.status === "failed") throw state.error;
  return doc.scenario.peek();
}

function stateOf(player: CorePlayer) {
  const { duration, parameters, initial } = describe(player, scenarioOf(player));
  const byName = (items: Adjustable[]) => Object.fromEntries(items.map(({ name, value }) => [name, value]));
  const [time, playing] = [player.clock.time.peek(), player.clock.playing.peek()];
  return { time, playing, duration, parameters: byName(parameters), initial: byName(initial) };
}

async function load(player: CorePlayer, { link, scenario }: JsonObject) {
  if ((link === undefined) === (scenario === undefined)) refuse("scenario", "give a scenario or a link");
  if (link !== undefined && typeof link !== "string") refuse("link", "this must be text");
  const parsed = link === undefined ? undefined : parseLink(link);
  if (parsed?.unknown[0] !== undefined) refuse(parsed.unknown[0], "a link has no such key");
  const loaded = parsed
    ? await resolveLink(player.engine, parsed, fetchScenario)
    : player.engine.read(await prepared(player.engine, scenario as ScenarioInput));
  describe(player, loaded);
  player.links.show(loaded, parsed?.time);
}

function set(player: CorePlayer, { values }: JsonObject) {
  if (!isObject(values)) refuse("values", "this must be an object of names and values");
  const changed = player.engine.read(scenarioOf(player), { set: values } as Overrides);
  describe(player, changed);
  player.doc.edit(() => changed);
  // What the course page sets is part of the start. Where it fits only the reader's values, those are too.
  const { start } = player.links;
  let scenario = changed;
  errorOf(() => {
    const restored = player.engine.read(start.peek().scenario, { set: values } as Overrides);
    describe(player, restored);
    scenario = restored;
  });
  start.value = { ...start.peek(), scenario };
}

function seek({ clock }: CorePlayer, { time }: JsonObject) {
  if (typeof time !== "number" || !Number.isFinite(time) || time < 0)
    refuse("time", "this must be a number of seconds, 0 or more");
  clock.seek(time);
}

/** Unlike a timer's, a channel's message is not held back in a frame that nobody sees. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => {
    port1.onmessage = resolve;
  }).finally(() => port1.close());
}

function checkedTimes(times: unknown, limit: number): Float64Array {
  const list = numberList("times", times);
  if (list.length > MAX_ROWS) refuse("times", `there are more than the limit of ${MAX_ROWS}`);
  if (!list.every((t) => t >= 0 && t <= limit)) refuse("times", `each must be from 0 to ${limit}`);
  return list;
}

async function rowsOf(motion: Motion, { columns, times, samples }: JsonObject, horizon: number) {
  const { duration, defaultColumns } = motion.description;
  if (times !== undefined && samples !== undefined) refuse("samples", "give times or samples, not both");
  const names = columns === undefined ? defaultColumns : textList("columns", columns);
  const count = wholeNumber("samples", samples ?? DEFAULT_SAMPLES, 1, MAX_ROWS);
  const given = times === undefined ? undefined : checkedTimes(times, Math.max(duration, horizon));
  // A bad column is refused before the work.
  motion.sample([], names);
  const last = given?.reduce((a, b) => Math.max(a, b), 0) ?? duration;
  while (!motion.advance(last, SLICE_MILLISECONDS)) await nextTask();
  const end = Math.min(last, motion.reached);
  const rows = given ?? Array.from({ length: count }, (_, i) => end * (i / Math.max(1, count - 1)));
  const stopped = end < last ? motion.stopped : null;
  return { columns: motion.sample(rows, names), end, stopped, warnings: motion.warnings };
}

function read(player: CorePlayer, request: JsonObject) {
  const motion = player.engine.open(scenarioOf(player));
  return rowsOf(motion, request, player.clock.horizon.peek()).finally(() => motion.dispose());
}

const COMMANDS: Record<string, Command> = {
  load: { keys: ["scenario", "link"], act: load },
  set: { keys: ["values"], act: set },
  play: { keys: [], act: ({ clock }) => clock.play() },
  pause: { keys: [], act: ({ clock }) => clock.pause() },
  seek: { keys: ["time"], act: seek },
  state: { keys: [], act: stateOf },
  read: { keys: ["columns", "times", "samples"], act: read },
};

export async function obey(player: CorePlayer, request: JsonObject): Promise<unknown> {
  const command = own(COMMANDS, String(request.command));
  if (!command) refuse("command", `this must be one of ${Object.keys(COMMANDS).join(", ")}`);
  allowOptions(request, ["command", ...command.keys]);
  return (await command.act(player, request)) ?? stateOf(player);
}
