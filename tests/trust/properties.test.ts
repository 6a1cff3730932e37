import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "least-action";
import { formatLink, parseLink } from "../../src/package/link.ts";
import { resolveLink, shortestLink } from "../../src/package/link-scenario.ts";
import { engine, largest, near, withMotion } from "../engine/support.ts";
import { createRandom, randomFormula, randomSystem, range } from "./random.ts";

const interpreter = await load({ wasm: engine.wasm, interpret: true });

/** Holds a run against the interpreter's, and gives the size of the largest module that was compiled for it. */
function compareWithInterpreter(t, scenario, options) {
  const compile = t.mock.method(WebAssembly, "Module");
  const compiled = engine.run(scenario, options);
  compile.mock.restore();
  assert.deepEqual(compiled, interpreter.run(scenario, options), JSON.stringify([scenario, options]));
  assert.equal(compiled.stopped, null);
  assert.ok(compile.mock.callCount() > 0, "nothing was compiled");
  return largest(compile.mock.calls.map((call) => call.arguments[0].length));
}

test("compiled formulas give the interpreter's bits", (t) => {
  const random = createRandom(1);
  const sizes = [1, 2, 3, 5, 8, 20, 200].map((count) => {
    const columns = range(count, () =>
      randomFormula(random, ["x", "theta_dot", "k", "t"], 5, { kinks: true }),
    );
    return compareWithInterpreter(t, { model: "elastic-pendulum" }, { samples: 100, columns });
  });
  assert.ok(largest(sizes) > 50_000, "none was large enough to be compiled in parts");
});

test("compiled Lagrangians give the interpreter's bits", (t) => {
  const random = createRandom(2);
  const sizes = [1, 1, 2, 2, 3, 8].flatMap((count) => {
    const system = randomSystem(random, count);
    return ["taylor", "dop853"].map((method) =>
      compareWithInterpreter(t, { ...system, duration: 4, solver: { method } }, { samples: 50 }),
    );
  });
  assert.ok(largest(sizes) > 50_000, "none was large enough to be compiled in parts");
});

function reversedEnd({ columns }, names) {
  const turned = (name) => (name.endsWith("_dot") ? -1 : 1) * columns[name].at(-1);
  return Object.fromEntries(names.map((name) => [name, turned(name)]));
}

test("smooth Lagrangians keep their energy, and retrace their path when reversed", () => {
  const random = createRandom(3);
  for (let trial = 0; trial < 24; trial++) {
    const system = randomSystem(random, 1 + (trial % 3));
    const { lagrangian, coordinates } = system.model;
    const there = engine.run(system, { samples: 21 });
    const initial = reversedEnd(there, Object.keys(system.initial));
    const back = engine.run({ ...system, initial }, { samples: 21 });
    assert.deepEqual([there.stopped, back.stopped], [null, null], lagrangian);
    assert.ok(
      largest(there.columns.q0.map((q) => q - system.initial.q0)) > 0.01,
      `${lagrangian} stands still`,
    );
    for (let row = 0; row <= 20; row++) {
      near(there.columns.energy[row], there.columns.energy[0], 1e-12, `the energy of ${lagrangian}`);
      for (const name of coordinates)
        near(back.columns[name][row], there.columns[name][20 - row], 1e-11, `${name} of ${lagrangian}`);
    }
  }
});

const AWKWARD = [..."&=#%+?/ .\"'\\<>\n\0θé😀", "%41", "true", "null", "1e3", "p.k", "__proto__"];

function randomSetting(random, depth) {
  const text = () => range(random.below(4), () => random.pick(AWKWARD)).join("");
  const inner = () => randomSetting(random, depth - 1);
  const plain = [
    text,
    () => random.between(-1, 1) * 10 ** (random.below(60) - 30),
    () => random.below(2) === 0,
  ];
  const nested = [
    () => range(random.below(3), inner),
    () => Object.fromEntries(range(1 + random.below(3), () => [text(), inner()])),
  ];
  return random.pick(depth > 0 ? [...plain, ...nested] : plain)();
}

function randomlyChanged(random, base) {
  const number = () => random.between(0.5, 2);
  const first = withMotion(base, ({ description }) => description.initial[0].name);
  const changes = [
    { duration: random.pick([number(), `pi + ${number()}`]) },
    { initial: { ...base.initial, [first]: random.pick([number(), "+20°", "1/3"]) } },
    { solver: random.pick([{ method: "rk4", step: number() / 100 }, { tolerance: number() * 1e-9 }]) },
    { view: { ...base.view, extra: randomSetting(random, 3) } },
    { title: String(randomSetting(random, 0)) },
  ];
  return Object.assign({}, base, ...changes.filter(() => random.below(3) === 0));
}

test("a scenario comes back from its link unchanged", async () => {
  const random = createRandom(4);
  const presets = Object.values(engine.presets()).filter(
    (preset) => Object.keys(preset.initial ?? {}).length > 0,
  );
  const sources = new Set();
  for (let trial = 0; trial < 80; trial++) {
    const scenario = randomlyChanged(random, trial % 4 ? random.pick(presets) : randomSystem(random, 2));
    const address = new URL(formatLink(shortestLink(engine, scenario)), "https://example.org/");
    const link = parseLink(address.href);
    sources.add(link.source?.key);
    const back = await resolveLink(engine, link, assert.fail);
    assert.deepEqual({ version: 1, ...back }, { version: 1, ...engine.read(scenario) }, address.hash);
  }
  assert.deepEqual(sources, new Set(["preset", "s"]));
});
