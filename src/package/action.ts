import type { MainModule, TruePath } from "#engine";
import type { HandleValues, Relaxation, TrialPath, TrialPaths } from "./action-types.ts";
import { allowOptions, numberList, refuse, scenarioText, toColumns, wholeNumber } from "./arguments.ts";
import { unwrap } from "./errors.ts";
import { isObject, own } from "./json.ts";
import { EngineMotion } from "./motion.ts";
import type { ScenarioInput } from "./types.ts";

const MAX_FACTORS = 1000;
/** Of the longest. A shorter span is lost in the rounding of its times. */
const SHORTEST = 1e-9;

type Lists = number[][];
type NativeFacts = Pick<
  TrialPaths,
  "coordinates" | "freedoms" | "foci" | "usualEnd" | "longest" | "limit"
> & {
  mostCurved: number;
  usualHandles: number;
  maxHandles: number;
};
interface NativeTrial {
  trueAction: number;
  excess: number;
  error: number;
  size: number;
  t: Float64Array;
  truth: Float64Array[];
  curves: Float64Array[];
  handleTimes: number[];
  handleTruth: Lists;
  offsets: Lists;
}

function finiteList(field: string, value: unknown, most: number): number[] {
  const list = [...numberList(field, value)];
  if (list.length === 0 || list.length > most || !list.every(Number.isFinite))
    refuse(field, `this must be a list of 1 to ${most} finite numbers`);
  return list;
}

function readEnd({ usualEnd, longest, limit }: NativeFacts, end: unknown = usualEnd): number {
  if (typeof end === "number" && end > SHORTEST * longest && end <= longest) return end;
  return refuse("end", `this must be a time after 0 and up to ${longest}${limit ? `, when ${limit}` : ""}`);
}

function readCoordinate({ coordinates }: NativeFacts, field: string, name: string): number {
  if (!coordinates.includes(name))
    refuse(field, `there is no such coordinate; the coordinates are ${coordinates.join(", ")}`);
  return coordinates.indexOf(name);
}

const readHandle = (lists: Lists, handle: number) =>
  wholeNumber("handle", handle, 0, (lists[0]?.length ?? 0) - 1);

function readPath(facts: NativeFacts, path: TrialPath): [end: number, offsets: Lists] {
  allowOptions(path, ["end", "offsets"]);
  const { offsets = {} } = path;
  if (!isObject(offsets)) refuse("offsets", "this must be an object with a list for each coordinate");
  let handles: number | undefined;
  for (const [name, list] of Object.entries(offsets)) {
    readCoordinate(facts, `offsets.${name}`, name);
    const { length } = finiteList(`offsets.${name}`, list, facts.maxHandles);
    handles ??= length;
    if (length !== handles)
      refuse(`offsets.${name}`, `this must have ${handles} numbers, as the first list has`);
  }
  const zeros = new Array<number>(handles ?? facts.usualHandles).fill(0);
  const lists = facts.coordinates.map((name) => Array.from((own(offsets, name) as number[]) ?? zeros));
  return [readEnd(facts, path.end), lists];
}

export function openTrialPaths(module: MainModule, scenario: ScenarioInput): TrialPaths {
  let native: TruePath | null = unwrap<TruePath>(module.openTruePath(scenarioText(scenario)));
  const facts = unwrap<NativeFacts>(native.describe());
  const { coordinates, freedoms, foci, usualEnd, longest, limit } = facts;
  const named = (lists: Lists): HandleValues =>
    Object.fromEntries(lists.map((list, i) => [coordinates[i], list]));

  function alive(): TruePath {
    if (!native) throw new Error("These trial paths have been disposed of.");
    return native;
  }

  return {
    coordinates: [...coordinates],
    mainCoordinate: coordinates[facts.mostCurved] as string,
    freedoms,
    foci,
    usualEnd,
    longest,
    limit,
    trial(path = {}) {
      const [end, given] = readPath(facts, path);
      const { t, truth, curves, handleTimes, handleTruth, offsets, ...numbers } = unwrap<NativeTrial>(
        alive().trial(end, given),
      );
      return {
        end,
        offsets: named(offsets),
        action: numbers.trueAction + numbers.excess,
        ...numbers,
        handles: { t: handleTimes, truth: named(handleTruth) },
        curves: { t, truth: toColumns(coordinates, truth), trial: toColumns(coordinates, curves) },
      };
    },
    gradient: (path) => named(unwrap(alive().gradient(...readPath(facts, path)))),
    profile: (path, factors) =>
      unwrap(alive().profile(...readPath(facts, path), finiteList("factors", factors, MAX_FACTORS))),
    example(given) {
      const end = readEnd(facts, given);
      return { end, offsets: named(unwrap(alive().example(end))) };
    },
    lower(given) {
      const end = readEnd(facts, given);
      const lists = unwrap<Lists | null>(alive().lower(end));
      return lists && { end, offsets: named(lists) };
    },
    pull(path, coordinate, handle, offset) {
      const [end, lists] = readPath(facts, path);
      if (!Number.isFinite(offset)) refuse("offset", "this must be a finite number");
      const how = {
        coordinate: readCoordinate(facts, "coordinate", coordinate),
        handle: readHandle(lists, handle),
        offset,
      };
      return { end, offsets: named(unwrap(alive().pull(end, lists, how))) };
    },
    track: (path, body) => unwrap(alive().track(...readPath(facts, path), String(body))),
    pullBody(path, handle, target) {
      const [end, lists] = readPath(facts, path);
      const rows = target?.rows?.map(({ direction, value }) => [...direction, value]);
      if (rows?.length !== 2 || !rows.every((row) => row.length === 4 && row.every(Number.isFinite)))
        refuse("target", "this must be what a stage's dragTarget gives");
      const how = { body: String(target.body), handle: readHandle(lists, handle), rows };
      const pulled = unwrap<Lists | null>(alive().pullBody(end, lists, how));
      return pulled && { end, offsets: named(pulled) };
    },
    relax(path) {
      const [end, lists] = readPath(facts, path);
      const found = unwrap<Omit<Relaxation, "steps"> & { steps: Lists[] }>(alive().relax(end, lists));
      return { ...found, steps: found.steps.map((step) => ({ end, offsets: named(step) })) };
    },
    open(path) {
      const given = readPath(facts, path);
      return new EngineMotion(() => unwrap(alive().motion(...given)));
    },
    dispose() {
      native?.delete();
      native = null;
    },
  };
}
