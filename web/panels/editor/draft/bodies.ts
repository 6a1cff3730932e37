// What the form knows of a body's row.
import type { JsonObject } from "../../../../src/package/json.ts";
import { readList } from "./list-text.ts";
import { itemsOf, shown, valueAt, withValue } from "./paths.ts";
import { BODY_STARTS, rowsAt, type Sheet } from "./sheet.ts";
import { isOfSpace, shapesOf } from "./solids.ts";

export const bodiesIn = (sheet: Sheet) => rowsAt(sheet, "model.bodies");
export const isFree = (body: JsonObject) => body.mass !== undefined && body.at === undefined;
export const isFamily = (body: JsonObject) => body.for !== undefined;
export const isGround = (body: JsonObject) => shapesOf(body).some(({ type }) => type === "ground");
export const axesOf = (spatial: boolean) => (spatial ? ["x", "y", "z"] : ["x", "y"]);
export const rounded = (value: number) => Number(value.toFixed(9));

/** A lone point has nothing to turn. */
export function canTurn(body: JsonObject): boolean {
  const shapes = shapesOf(body);
  return (
    body.inertia !== undefined || shapes.length > 1 || shapes.some(({ type, at }) => type !== "point" || at)
  );
}

const hasThree = (value: unknown) => (readList(shown(value), "(") ?? itemsOf(value)).length === 3;

/** It only chooses which boxes and shapes to offer: the engine is the judge. */
export function isSpatial(sheet: Sheet): boolean {
  const shows = (body: JsonObject) =>
    body.turns !== undefined ||
    Array.isArray(body.inertia) ||
    hasThree(body.at) ||
    shapesOf(body).some(({ type, at }) => isOfSpace(type) || hasThree(at));
  return hasThree(valueAt(sheet, "model.gravity")) || bodiesIn(sheet).some(shows);
}

export const WINDOW = "model.scene.window";

/** The corners of a picture that holds the ground and the first new bodies. */
export const freshWindow = (spatial: boolean) =>
  spatial
    ? [
        [-2, -2, 0],
        [3, 2, 3.5],
      ]
    : [
        [-3, -0.5],
        [4.5, 4.5],
      ];

/** `undefined` removes a key. */
export function withKeys(sheet: Sheet, path: string, keys: JsonObject): Sheet {
  return Object.entries(keys).reduce((next, [key, value]) => withValue(next, `${path}.${key}`, value), sheet);
}

export const without = (keys: string[]) => Object.fromEntries(keys.map((key) => [key, undefined]));

/** The keys that hold a free body where it starts. */
export function fixedInPlace(body: JsonObject, spatial: boolean): JsonObject {
  const at = axesOf(spatial).map((axis) => body[`$${axis}`] ?? 0);
  return { ...without(BODY_STARTS), at, angle: body.$theta };
}

/** The keys that make a placed body free, and start it from that place. */
export function setFree(body: JsonObject): JsonObject {
  const [$x, $y, $z] = itemsOf(body.at);
  return { mass: body.mass ?? 1, at: undefined, angle: undefined, $x, $y, $z, $theta: body.angle };
}
