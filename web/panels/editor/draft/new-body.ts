// A new body, at a spot where the engine finds no overlap.
import type { JsonObject } from "../../../../src/package/json.ts";
import type { Engine } from "../../../../src/package/types.ts";
import { errorOf } from "../../../store/errors.ts";
import { bodiesIn, freshWindow, isGround, isSpatial, WINDOW, withKeys } from "./bodies.ts";
import { shown, valueAt, withItem, withValue } from "./paths.ts";
import { declaredNames, fromSheet, nameOf, rowsAt, type Sheet } from "./sheet.ts";
import { FRESH_REACH, freshSolid, isOfSpace, keysOfSolid, shapesOf } from "./solids.ts";

type Spot = [across: number, up: number];

const STEP = 1.25;
const FIRST_HEIGHT = 2 * STEP;
/** In rows, first from the height at which two rods can hang above the ground. */
const SPOTS = [2, 3, 1, 0, 4, 8].flatMap((row) =>
  [0, 1, 2, -1, 3, -2].map((column): Spot => [column * STEP, row * STEP]),
);
const GROUND_SPOTS = [0, -1, -2, -4, -8, -16, -32, -64].map((up): Spot => [0, up]);

function unusedName(sheet: Sheet, type: string): string {
  const taken = declaredNames(sheet).map((name) => name.replace(/[[(].*/, ""));
  const isFamily = declaredNames(sheet).some((name) => name.startsWith(`${type}[`));
  let name = type;
  // The members of disk[i] are disk1, disk2 and so on.
  for (let n = 2; taken.includes(name); n++) name = `${isFamily ? "other_" : ""}${type}${n}`;
  return name;
}

const ball = (radius: unknown, spatial: boolean) => ({ type: spatial ? "sphere" : "disk", radius });

/** A shape that a ball cannot collide with gives way to a ball around it. */
function asObstacle(shape: JsonObject, spatial: boolean, hollow: boolean): JsonObject {
  const meetsBall = spatial ? shape.type === "sphere" || shape.type === "ground" : shape.type !== "ellipse";
  if (meetsBall) return shape.hollow ? { ...shape, hollow } : shape;
  const sizes = keysOfSolid(shape.type).flatMap(({ name, kind }) => (kind === "flag" ? [] : shape[name]));
  const radius = sizes.map((size) => `(${shown(size)})`).join(" + ") || FRESH_REACH / 10;
  return { ...ball(radius, spatial), at: shape.at };
}

const startAt = ([across, up]: Spot, spatial: boolean) => ({ $x: across, [spatial ? "$z" : "$y"]: up });

/** The first spot at which a probe, which collides with every body, can start. Inside the containers if it fits. */
function freeSpot(engine: Engine, sheet: Sheet, name: string, ground: boolean, spatial: boolean) {
  const bodies = bodiesIn(sheet);
  const collisions = bodies
    .filter((body) => shapesOf(body).length > 0 && !(ground && isGround(body)))
    .map((body) => ({ between: [name, body.name], for: body.for }));
  const shape = ground ? { type: "ground" } : ball(FRESH_REACH, spatial);
  for (const hollow of [true, false]) {
    const obstacles = bodies.map((body) => ({
      ...body,
      shape: shapesOf(body).map((own) => asObstacle(own, spatial, hollow)),
      inertia: body.mass !== undefined && shapesOf(body).length > 1 ? 1 : body.inertia,
    }));
    const spot = (ground ? GROUND_SPOTS : SPOTS).find((tried) => {
      const probe = { name, mass: 1, inertia: 1, shape, ...startAt(tried, spatial) };
      const trial = withKeys(sheet, "model", { bodies: [...obstacles, probe], collisions });
      return !errorOf(() => engine.open({ ...fromSheet(trial).scenario, events: [] }).dispose());
    });
    if (spot || !bodies.flatMap(shapesOf).some((own) => own.hollow)) return spot;
  }
  return undefined;
}

/** The first body brings gravity, and lifts the need for a Lagrangian and coordinates. */
function readyForBodies(sheet: Sheet): Sheet {
  if (bodiesIn(sheet).length > 0) return sheet;
  const hasG = rowsAt(sheet, "model.parameters").some((row) => nameOf(row) === "g");
  const lagrangian = valueAt(sheet, "model.lagrangian");
  const coordinates = rowsAt(sheet, "model.coordinates");
  return withKeys(sheet, "model", {
    gravity: valueAt(sheet, "model.gravity") ?? (hasG ? "g" : 9.81),
    lagrangian: shown(lagrangian).trim() ? lagrangian : undefined,
    coordinates: coordinates.filter((row) => Object.values(row).some((value) => value !== "")),
  });
}

/** Until it is pinned or lands, a body falls so far that a picture of its whole motion would show nothing. */
function framed(sheet: Sheet, spatial: boolean): Sheet {
  const begun =
    valueAt(sheet, WINDOW) !== undefined ||
    rowsAt(sheet, "model.coordinates").length > 0 ||
    !bodiesIn(sheet).every(isGround);
  return begun ? sheet : withValue(sheet, WINDOW, freshWindow(spatial));
}

export function withNewBody(engine: Engine, before: Sheet, type: string): Sheet {
  const sheet = readyForBodies(before);
  const name = unusedName(sheet, type);
  const shape = freshSolid(type);
  const spatial = isOfSpace(type) || isSpatial(sheet);
  const spot = freeSpot(engine, sheet, name, type === "ground", spatial);
  if (type !== "ground") {
    // A model with a mistake has no spot, and then the bodies stand in a row.
    const start = startAt(spot ?? [bodiesIn(sheet).length * STEP, FIRST_HEIGHT], spatial);
    return withItem(framed(sheet, spatial), "model.bodies", { name, mass: 1, shape, ...start });
  }
  const added = withItem(sheet, "model.bodies", { name, shape });
  const at = spot?.[1] ? (spatial ? [0, ...spot] : spot) : undefined;
  return withValue(added, `model.bodies[${bodiesIn(sheet).length}].at`, at && [...at]);
}
