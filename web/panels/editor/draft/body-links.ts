// The collisions, pins and carried bodies that name a body, and how they follow it.
import { type JsonObject, sameJson } from "../../../../src/package/json.ts";
import type { Engine } from "../../../../src/package/types.ts";
import { bodiesIn, freshWindow, isSpatial, WINDOW, withKeys } from "./bodies.ts";
import { itemsOf, shown, valueAt, withItem, withValue } from "./paths.ts";
import { keptInPlace, pinnedBy } from "./pins.ts";
import { nameOf, rowsAt, type Sheet } from "./sheet.ts";

/** The `ball` of `ball[i]`. */
const stemOf = (name: string) => name.replace(/\[.*/s, "").trim();
/** The name that links use. It lags while the typed one is no name, or is another body's. */
const linkName = (body: JsonObject) => shown(body.$linked ?? body.name).trim();

export const collidingIn = (collision: JsonObject) => itemsOf(collision.between).map((n) => shown(n).trim());

/** Whether a link is to this body: by its name or, for a family that is one row, by any member's. */
function linksTo(body: JsonObject, others: JsonObject[]) {
  const own = linkName(body);
  const wholeFamily = others.every((other) => stemOf(linkName(other)) !== stemOf(own));
  const shared = others.some((other) => linkName(other) === own);
  return (link: string) =>
    own !== "" && !shared && (link === own || (wholeFamily && stemOf(link) === stemOf(own)));
}

function withRows(sheet: Sheet, path: string, change: (row: JsonObject) => JsonObject): Sheet {
  return rowsAt(sheet, path).reduce((next, row, i) => withKeys(next, `${path}[${i}]`, change(row)), sheet);
}

/** Brings the links up to date with a keystroke in the name of the body that was `before`. */
export function withLinksRenamed(engine: Engine, sheet: Sheet, index: number, before: JsonObject): Sheet {
  const path = `model.bodies[${index}].$linked`;
  const others = bodiesIn(sheet).filter((_, i) => i !== index);
  const name = nameOf(bodiesIn(sheet)[index] ?? {});
  const stem = stemOf(name);
  const old = linkName(before);
  const usable =
    engine.readName(stem).canonical !== "" &&
    /^[^[]*(\[.+\])?$/.test(name) &&
    others.every(
      (other) => linkName(other) !== name && (stem === stemOf(old) || stemOf(linkName(other)) !== stem),
    );
  if (!usable) return withValue(sheet, path, old || undefined);

  const isOurs = linksTo(before, others);
  const renamed = (link: string) => {
    if (!isOurs(link)) return link;
    // The index of a link belongs to its own range.
    return link.includes("[") && before.for !== undefined ? stem + link.slice(link.indexOf("[")) : name;
  };
  let next = withValue(sheet, path, undefined);
  next = withRows(next, "model.bodies", ({ on }) => (isOurs(shown(on)) ? { on: renamed(shown(on)) } : {}));
  next = withRows(next, "model.collisions", (row) =>
    collidingIn(row).some(isOurs) ? { between: collidingIn(row).map(renamed) } : {},
  );
  return withRows(next, "model.constraints", (row) => {
    const names = pinnedBy(row);
    if (!names.some(isOurs)) return {};
    const sides = shown(row.equation).split("=");
    return { equation: sides.map((side, i) => side.replace(names[i] ?? "", renamed)).join("=") };
  });
}

/** Its collisions and pins go with it, and with the last body what the first brought. */
export function withoutBody(engine: Engine, sheet: Sheet, index: number): Sheet {
  const bodies = bodiesIn(sheet).filter((_, i) => i !== index);
  const isOurs = linksTo(bodiesIn(sheet)[index] ?? {}, bodies);
  const after = withKeys(sheet, "model", {
    bodies,
    collisions: rowsAt(sheet, "model.collisions").filter((row) => !collidingIn(row).some(isOurs)),
    constraints: rowsAt(sheet, "model.constraints").filter((row) => !pinnedBy(row).some(isOurs)),
  });
  if (bodies.length > 0) return keptInPlace(engine, sheet, after);
  const brought = sameJson(valueAt(sheet, WINDOW), freshWindow(isSpatial(sheet)));
  return withValue(brought ? withValue(after, WINDOW, undefined) : after, "model.gravity", undefined);
}

function isBetween(collision: JsonObject, pair: JsonObject[]): boolean {
  return pair.every((body) => collidingIn(collision).includes(linkName(body)));
}

export const collide = (sheet: Sheet, pair: JsonObject[]) =>
  rowsAt(sheet, "model.collisions").some((row) => isBetween(row, pair));

/** At most one of the pair may be a family, and then each of its members collides. */
export function withCollision(sheet: Sheet, pair: JsonObject[], collides: boolean): Sheet {
  const path = "model.collisions";
  const others = rowsAt(sheet, path).filter((row) => !isBetween(row, pair));
  if (!collides) return withValue(sheet, path, others);
  const range = pair.find((body) => body.for !== undefined)?.for;
  return withItem(sheet, path, { ...(range !== undefined && { for: range }), between: pair.map(linkName) });
}
