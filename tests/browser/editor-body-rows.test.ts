// The editor's rows for bodies, pins and collisions, which need no browser.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "least-action";
import {
  collide,
  withCollision,
  withLinksRenamed,
  withoutBody,
} from "../../web/panels/editor/draft/body-links.ts";
import { placeFault } from "../../web/panels/editor/draft/faults.ts";
import { withNewBody } from "../../web/panels/editor/draft/new-body.ts";
import { withValue } from "../../web/panels/editor/draft/paths.ts";
import { keptInPlace, withPin } from "../../web/panels/editor/draft/pins.ts";
import { fitsForm, fromSheet, toSheet } from "../../web/panels/editor/draft/sheet.ts";
import { SOLIDS, suits } from "../../web/panels/editor/draft/solids.ts";

const engine = await load();
const BLANK = toSheet(engine, { model: { coordinates: [], lagrangian: "" } });

const scenarioOf = (sheet) => fromSheet(sheet).scenario;
const adding = (types, sheet = BLANK) => types.reduce((next, type) => withNewBody(engine, next, type), sheet);
const end = (body, ...point) => ({ body, point });
const pinning = (sheet, ...pins) => pins.reduce((next, ends) => withPin(engine, next, ends), sheet);

function startOf(sheet, ...columns) {
  const result = engine.run({ ...scenarioOf(sheet), duration: 0.01 }, { times: [0], columns });
  assert.deepEqual([result.warnings, result.stopped], [[], null]);
  return columns.map((name) => Number(result.columns[name][0].toFixed(6)) + 0);
}

function typeName(sheet, index, ...keystrokes) {
  return keystrokes.reduce((before, name) => {
    const typed = withValue(before, `model.bodies[${index}].name`, name);
    return withLinksRenamed(engine, typed, index, before.model.bodies[index]);
  }, sheet);
}

test("every scenario with bodies comes back from the form as it was", () => {
  const folder = new URL("../cases/bodies/", import.meta.url);
  const cases = readdirSync(folder).map(
    (name) => JSON.parse(readFileSync(new URL(name, folder), "utf8")).scenario,
  );
  const all = [...cases, ...Object.values(engine.presets())].filter(({ model }) => model.bodies);
  assert.ok(all.length > 5);
  for (const scenario of all) {
    assert.ok(fitsForm(scenario));
    assert.deepEqual(scenarioOf(toSheet(engine, scenario)), scenario);
  }
  for (const part of [{ shape: "disk" }, { shape: [1] }, { turns: "z" }])
    assert.ok(!fitsForm({ model: { bodies: [{ name: "a", ...part }] } }));
});

test("a new body of every shape runs at once, clear of the others", () => {
  for (const spatial of [false, true]) {
    const types = SOLIDS.map(({ word }) => word).filter((word) => suits(word, spatial));
    const sheet = adding(types.reverse());
    const moving = types.filter((type) => type !== "ground");
    const up = spatial ? "z" : "y";
    const places = moving.map((name) => startOf(sheet, `${name}_x`, `${name}_${up}`));
    for (const [i, [x, y]] of places.entries()) {
      assert.ok(y > 1);
      for (const [u, v] of places.slice(0, i)) assert.ok(Math.hypot(x - u, y - v) > 1.1, moving[i]);
    }
  }
});

test("the first body brings gravity and a window, and the last takes them away", () => {
  const sheet = adding(["disk"]);
  assert.deepEqual(Object.keys(scenarioOf(sheet).model).sort(), ["bodies", "gravity", "scene"]);
  assert.deepEqual(scenarioOf(withoutBody(engine, sheet, 0)), { model: {} });
});

test("a new body starts inside a container, above a hill and clear of a family; new ground is below all", () => {
  const big = { name: "old", mass: 1, shape: { type: "disk", radius: 3 } };
  const cases = [
    [{ name: "old", shape: { type: "box", width: 2, height: 2, hollow: true } }, "disk"],
    [{ name: "old", angle: 0.3, shape: { type: "ground", height: 3 } }, "box"],
    [
      { name: "old[i]", for: "i=0..2", at: ["1.25 i", 2.5], shape: { type: "box", width: 1, height: 1 } },
      "disk",
    ],
    [big, "rod"],
    [big, "ground"],
  ];
  for (const [body, type] of cases) {
    const sheet = adding([type], toSheet(engine, { model: { bodies: [body] } }));
    const ticked = withCollision(sheet, sheet.model.bodies, true);
    assert.ok(collide(ticked, sheet.model.bodies));
    startOf(ticked, "t");
  }
});

test("pins in any order give a start with no warning, and a body stays where its removed pin held it", () => {
  const rods = adding(["rod", "rod"]);
  const top = [end("rod", "-0.5", "0"), end("", "3", "1")];
  const elbow = [end("rod2", "-0.5", "0"), end("rod", "0.5", "0")];
  for (const pins of [
    [top, elbow],
    [elbow, top],
    [[...elbow].reverse(), top],
  ])
    assert.deepEqual(startOf(pinning(rods, ...pins), "rod_x", "rod2_x", "rod2_y"), [3.5, 4.5, 1]);

  const chain = pinning(rods, top, elbow);
  assert.deepEqual(scenarioOf(chain).model.constraints, [
    "rod(-0.5, 0) = (3, 1)",
    "rod2(-0.5, 0) = rod(0.5, 0)",
  ]);
  const loose = keptInPlace(engine, chain, withValue(chain, "model.constraints[0]", undefined));
  assert.deepEqual(startOf(loose, "rod_x", "rod2_x", "rod2_y"), [3.5, 4.5, 1]);
  assert.deepEqual(startOf(withoutBody(engine, chain, 0), "rod2_x", "rod2_y"), [4.5, 1]);

  // Three rods close a loop only by turning.
  const loop = pinning(
    adding(["rod"], chain),
    [end("rod3", "-0.5", "0"), end("rod2", "0.5", "0")],
    [end("rod3", "0.5", "0"), end("", "5", "1")],
  );
  assert.deepEqual(startOf(loop, "rod3_x + cos(rod3_theta)/2"), [5]);

  const hung = pinning(adding(["cuboid"]), [end("cuboid", "0.3", "0", "0"), end("", "1", "2", "3")]);
  assert.deepEqual(startOf(hung, "cuboid_x", "cuboid_y", "cuboid_z"), [0.7, 2, 3]);
});

test("a body's start, pins and collisions follow its name, past an empty one and another body's", () => {
  let sheet = pinning(adding(["rod", "rod", "ground"]), [end("rod", "0.5", "0"), end("rod2", "-0.5", "0")]);
  for (const i of [0, 1]) sheet = withCollision(sheet, [sheet.model.bodies[i], sheet.model.bodies[2]], true);
  const renamed = typeName(sheet, 1, "rod", "ro", "", "2", "a", "arm");
  const expected = JSON.stringify(scenarioOf(sheet)).replaceAll("rod2", "arm");
  assert.deepEqual(scenarioOf(renamed), JSON.parse(expected));
  assert.deepEqual(scenarioOf(withoutBody(engine, renamed, 1)).model.collisions, [
    { between: ["rod", "ground"] },
  ]);

  const collisions = [{ for: "i=1..2", between: ["b[i]", "b[i+1]"] }];
  const family = toSheet(engine, { model: { bodies: [{ name: "b[i]", for: "i=1..3" }], collisions } });
  assert.deepEqual(typeName(family, 0, "[i]", "c[i]").model.collisions[0].between, ["c[i]", "c[i+1]"]);
});

test("an error in a body or a collision finds its box", () => {
  let sheet = adding(["disk", "polygon", "ground"]);
  sheet = withCollision(sheet, [sheet.model.bodies[0], sheet.model.bodies[2]], true);
  sheet = withValue(sheet, "model.bodies[1].shape", [sheet.model.bodies[1].shape]);
  for (const [path, value, place = path] of [
    ["gravity", [0, "q"]],
    ["bodies[0].name", "my ball"],
    ["bodies[0].mass", -1],
    ["bodies[0].$y", "1 +"],
    ["bodies[0].inertia", "q"],
    ["bodies[0].shape.radius", -1],
    ["bodies[0].mass", 0, "bodies"],
    ["bodies[1].shape[0].points[2][1]", "q"],
    ["bodies[1].shape[0].points[3]", [0, 0], "bodies[1].shape[0].points"],
    ["bodies[2].at", [0, "q"], "bodies[2].at[1]"],
    ["bodies[2].on", "nobody"],
    ["collisions[0].between[1]", "nobody"],
    ["collisions[0].restitution", 2],
    ["bodies[2].shape", [], "collisions[0]"],
  ]) {
    const wrong = withValue(sheet, `model.${path}`, value);
    assert.throws(
      () => engine.open(scenarioOf(wrong)).dispose(),
      (error) => {
        assert.equal(placeFault(engine, wrong, error).place, `model.${place}`, error.message);
        return true;
      },
    );
  }
});
