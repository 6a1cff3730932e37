// Holds every answer of every problem in models/problems/ against its closed form.
//
// TOPIC.ts has an entry for each problem of that topic: `(p) => answers`, where p holds the parameters and start
// values by name, or `{ truth, tolerance, vary, where }`. NaN stands for an answer that must have no value.
//   tolerance  relative to the answer, or to its size at the defaults if that is more. One number, or one by name.
//   vary       `{ name: [from, to] }` in place of a slider's range. A start value varies only if it is named here.
//   where      `(p) => boolean`: the values for which the closed form holds.
//
// To test some only: npm test -- node tests/problems --test-name-pattern="atwood|projectiles/"
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { engine, near, withMotion } from "../engine/support.ts";
import { shown, soak } from "../soak/soak.ts";

const TOLERANCE = 1e-9;
const DRAWS = 1000;
const FOLDER = new URL("../../models/problems/", import.meta.url);

const problems = readdirSync(FOLDER).map((file) => {
  const scenario = JSON.parse(readFileSync(new URL(file, FOLDER), "utf8"));
  return { id: `${scenario.view.topic}/${file.replace(".json", "")}`, scenario };
});

const entries = new Map();
for (const file of readdirSync(new URL(".", import.meta.url))) {
  if (file.endsWith(".test.ts")) continue;
  const { default: forms = {} } = await import(`./${file}`);
  for (const [name, entry] of Object.entries(forms))
    entries.set(`${file.replace(".ts", "")}/${name}`, typeof entry === "function" ? { truth: entry } : entry);
}

const describe = (scenario) => withMotion(scenario, ({ description }) => description);

function valuesOf(scenario) {
  const { parameters, initial } = describe(scenario);
  return Object.fromEntries([...parameters, ...initial].map(({ name, value }) => [name, value]));
}

function varied(scenario, { vary = {}, where = () => true }, random) {
  const sliders = describe(scenario).parameters.filter(({ min, max }) => min !== null && max !== null);
  const ranges = { ...Object.fromEntries(sliders.map(({ name, min, max }) => [name, [min, max]])), ...vary };
  const wholes = new Set(sliders.filter(({ whole }) => whole).map(({ name }) => name));
  const draw = ([name, [from, to]]) => {
    const value = random.between(from, to);
    return [name, wholes.has(name) ? Math.round(value) : value];
  };
  const defaults = valuesOf(scenario);
  for (let i = 0; i < DRAWS; i++) {
    const set = Object.fromEntries(Object.entries(ranges).map(draw));
    if (where({ ...defaults, ...set })) return engine.read(scenario, { set });
  }
  assert.fail(`none of ${DRAWS} draws meets "where"`);
}

/** Returns the warnings. */
function check(scenario, { truth, tolerance = TOLERANCE }, defaults) {
  const [wanted, usual] = [truth(valuesOf(scenario)), truth(valuesOf(defaults))];
  const { answers, details, stopped, warnings } = engine.answers(scenario);
  assert.equal(stopped, null);
  assert.deepEqual(Object.keys(wanted).sort(), Object.keys(answers).sort(), "each answer has a closed form");
  for (const { name, reason } of details) {
    if (Number.isNaN(wanted[name])) {
      assert.ok(reason, `${name} is ${answers[name]}, and should have no value`);
      continue;
    }
    const share = typeof tolerance === "number" ? tolerance : (tolerance[name] ?? TOLERANCE);
    const size = Math.max(Math.abs(wanted[name]), Math.abs(usual[name]) || 0) || 1;
    near(answers[name], wanted[name], share * size, reason ? `${name} (${reason})` : name);
  }
  return warnings;
}

test("the problems and the closed forms pair up", () => {
  assert.deepEqual([...entries.keys()].sort(), problems.map(({ id }) => id).sort());
});

for (const { id, scenario } of problems) {
  const entry = entries.get(id);
  if (!entry) continue;

  test(`${id} has its closed forms, with no warning`, () => {
    const { stopped, warnings } = engine.run(scenario, { samples: 2 });
    assert.deepEqual([stopped, ...warnings, ...check(scenario, entry, scenario)], [null]);
    const truths = Object.values(entry.truth(valuesOf(scenario)));
    assert.ok(truths.length > 0 && truths.every(Number.isFinite), "there are answers, and each has a value");
  });

  soak(`${id} has them at other values`, { quick: 3, long: 200 }, (random) => {
    check(shown(varied(scenario, entry, random)), entry, scenario);
  });
}
