import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { load } from "least-action";
import { findFiles } from "../../tools/lib/files.ts";
import { distDir } from "../../tools/lib/paths.ts";
import { readText, schema, schemaErrors } from "./support.ts";

const engine = await load();
const presets = Object.entries(engine.presets());

test("the site has the package's schema", () => {
  assert.deepEqual(JSON.parse(readFileSync(join(distDir, "site/scenario.schema.json"), "utf8")), schema);
});

test("every preset passes, and so does each built-in's typed copy", () => {
  assert.ok(presets.length > 30);
  for (const [name, preset] of presets) assert.equal(schemaErrors(preset), "", name);
  for (const { name } of engine.models())
    assert.equal(schemaErrors(engine.typedCopy({ model: name })), "", name);
});

test("every valid acceptance case passes", () => {
  const cases = findFiles(["tests/cases"], /\.json$/)
    .map((file) => ({ file, ...JSON.parse(readText(file)) }))
    .filter(({ scenario, error }) => scenario && !error);
  assert.ok(cases.length > 40);
  for (const { file, scenario } of cases) assert.equal(schemaErrors(scenario), "", file);
});

/** The keys of these objects are the user's own names, or are not described. */
const OPEN = /(^|\.)(parameters|definitions|initial|forces|set|answers|analysis)$/;

function* keysIn(value, path = "") {
  if (typeof value !== "object" || value === null) return;
  for (const [key, item] of Object.entries(value)) {
    if (!Array.isArray(value) && !OPEN.test(path)) yield { holder: value, key, path };
    if (key !== "analysis") yield* keysIn(item, `${path}.${Array.isArray(value) ? "*" : key}`);
  }
}

test("a misspelt key fails, wherever a preset has one", () => {
  const tried = new Set();
  for (const [name, preset] of structuredClone(presets)) {
    for (const { holder, key, path } of keysIn(preset)) {
      const place = `${path} ${holder.type} ${key}`;
      if (tried.has(place)) continue;
      tried.add(place);
      holder[`${key}z`] = holder[key];
      assert.match(schemaErrors(preset), /additional properties/, `${name}: ${path}.${key}z`);
      delete holder[`${key}z`];
    }
  }
  assert.ok(tried.size > 100);
});

test("a wrong word, a wrong type or a missing key fails", () => {
  const model = { coordinates: ["x"], lagrangian: "x_dot^2" };
  assert.equal(schemaErrors({ model }), "");
  for (const scenario of [
    {},
    { model: "elastic_pendulum" },
    { model, solver: { method: "RK4" } },
    { model, initial: { x: { value: 1 } } },
    { model, events: [{ name: "top" }] },
    { model: { coordinates: ["x"] } },
    { model: { ...model, hamiltonian: "p_x^2" } },
    { model: { ...model, scene: [{ type: "ball", at: [0, 0] }] } },
    { model: { ...model, scene: [{ type: "rod", from: [0, 0] }] } },
  ]) {
    assert.notEqual(schemaErrors(scenario), "", JSON.stringify(scenario));
    assert.throws(() => engine.open(scenario), { name: "ScenarioError" });
  }
});
