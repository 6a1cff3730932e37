// The shapes that a body may have, from the format's table.
import { SCENARIO } from "#format/scenario";
import type { Key } from "../../../../src/package/format-types.ts";
import type { JsonObject } from "../../../../src/package/json.ts";
import { fieldsOf } from "../../../store/view.ts";

const BODY = SCENARIO.keys.model?.record?.keys.bodies?.record;

export const SOLIDS = BODY?.keys.shape?.record?.keys.type?.choices ?? [];

const placeInTable = (type: unknown) => SOLIDS.findIndex(({ word }) => word === type);

export const keysOfSolid = (type: unknown): Key[] => Object.values(SOLIDS[placeInTable(type)]?.keys ?? {});
export const isOfSpace = (type: unknown) => placeInTable(type) >= placeInTable("sphere");
export const suits = (type: string, spatial: boolean) =>
  isOfSpace(type) === spatial || type === "point" || type === "ground";
export const shapesOf = (body: JsonObject) => [body.shape ?? []].flat().map(fieldsOf);

/** Every new shape lies within this distance of its centre. */
export const FRESH_REACH = 0.55;

const FRESH_SIZES: JsonObject = {
  radius: 0.25,
  length: 0.5,
  width: 0.8,
  height: 0.5,
  a: 0.4,
  b: 0.25,
  size: [0.6, 0.4, 0.2],
  points: [
    [-0.4, -0.2],
    [0.4, -0.2],
    [0, 0.4],
  ],
};

/** A shape with all the sizes that it needs. It keeps what it can of the one that it replaces. */
export function freshSolid(type: unknown, before: JsonObject = {}): JsonObject {
  const sizes = type === "rod" ? { length: 1 } : structuredClone(FRESH_SIZES);
  // A box's height is not the ground's.
  const kept = type === "ground" || before.type === "ground" ? {} : before;
  const own = keysOfSolid(type).map(({ name, required }) => [
    name,
    kept[name] ?? (required ? fieldsOf(sizes)[name] : undefined),
  ]);
  const all = [["type", type], ...own, ["at", before.at]];
  return Object.fromEntries(all.filter(([, value]) => value !== undefined));
}
