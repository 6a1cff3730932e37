// A pin is the constraint a(x, y) = b(x, y), in which the world has no name.
import type { JsonObject } from "../../../../src/package/json.ts";
import type { Engine } from "../../../../src/package/types.ts";
import { axesOf, bodiesIn, canTurn, isFree, isSpatial, rounded, withKeys, without } from "./bodies.ts";
import { readList } from "./list-text.ts";
import { shown, withItem } from "./paths.ts";
import { fromSheet, nameOf, rowsAt, type Sheet } from "./sheet.ts";

export interface PinEnd {
  /** Empty for the world. */
  body: string;
  point: string[];
}

export const endText = ({ body, point }: PinEnd) => `${body}(${point.join(", ")})`;

/** The two bodies of a constraint that is a pin; none for any other. */
export function pinnedBy({ equation }: JsonObject): string[] {
  const sides = shown(equation).split("=");
  const names = sides.map((side) => side.replace(/\(.*/s, ""));
  const isPin = sides.length === 2 && sides.every((side, i) => readList(side.slice(names[i]?.length), "("));
  return isPin ? names.map((name) => name.trim()) : [];
}

export const pinnedNames = (sheet: Sheet) => rowsAt(sheet, "model.constraints").flatMap(pinnedBy);

/** The values of formulas at the start, and how many warnings it has. Undefined if it does not start. */
function startOf(engine: Engine, sheet: Sheet, formulas: string[] = []) {
  try {
    const motion = engine.open(fromSheet(sheet).scenario);
    try {
      const columns = motion.sample([0], formulas);
      const values = formulas.map((formula) => rounded(columns[formula]?.[0] ?? 0));
      return { values, warnings: motion.warnings.length };
    } finally {
      motion.dispose();
    }
  } catch {
    return undefined;
  }
}

/** Changes each free body that has one of the names. */
function withFree(sheet: Sheet, names: string[], keysOf: (body: JsonObject) => JsonObject): Sheet {
  return bodiesIn(sheet).reduce(
    (next, body, i) =>
      isFree(body) && names.includes(nameOf(body))
        ? withKeys(next, `model.bodies[${i}]`, keysOf(body))
        : next,
    sheet,
  );
}

/**
 * The engine holds the start values that are given, and solves for the others. So a pin leaves out as few as
 * it can: the place of one of its bodies, or else of all that are pinned, or else their turns too.
 */
export function withPin(engine: Engine, sheet: Sheet, ends: [PinEnd, PinEnd]): Sheet {
  const spatial = isSpatial(sheet);
  const [turn, unturned, spin] = spatial ? ["$rotation", "(0, 0, 0)", "$omega"] : ["$theta", 0, "$theta_dot"];
  const place = without(axesOf(spatial).flatMap((axis) => [`$${axis}`, `$${axis}_dot`]));
  const [first, second] = [ends[0].body, ends[1].body];
  const pinned = withItem(sheet, "model.constraints", { equation: ends.map(endText).join(" = ") });
  const earlier = pinnedNames(sheet);
  const newly = [first, second].filter((name) => !earlier.includes(name));
  const held = withFree(pinned, newly, (body) => (canTurn(body) ? { [turn]: body[turn] ?? unturned } : {}));
  const all = pinnedNames(pinned);
  const trials = [
    withFree(held, [first], () => place),
    withFree(held, [second], () => place),
    withFree(held, all, () => place),
    withFree(held, [first, second], () => ({ ...place, ...without([turn, spin]) })),
    withFree(held, all, () => ({ ...place, ...without([turn, spin]) })),
  ];
  const warnings = trials.map((trial) => startOf(engine, trial)?.warnings ?? Number.POSITIVE_INFINITY);
  return trials[warnings.indexOf(Math.min(...warnings))] ?? held;
}

/** A body whose place came from a pin that is now gone would start at the origin. This keeps it where it was. */
export function keptInPlace(engine: Engine, before: Sheet, after: Sheet): Sheet {
  const axes = axesOf(isSpatial(before));
  const pinned = pinnedNames(before);
  if (pinned.length === pinnedNames(after).length) return after;
  const placeless = bodiesIn(after)
    .filter((body) => isFree(body) && axes.every((axis) => body[`$${axis}`] === undefined))
    .map(nameOf);
  return placeless
    .filter((name) => pinned.includes(name))
    .reduce((sheet, name) => {
      const formulas = axes.map((axis) => `${name}_${axis}`);
      const [was, is] = [before, sheet].map((each) => startOf(engine, each, formulas)?.values);
      if (!was || String(was) === String(is)) return sheet;
      return withFree(sheet, [name], () => Object.fromEntries(axes.map((axis, i) => [`$${axis}`, was[i]])));
    }, after);
}
