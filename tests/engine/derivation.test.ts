import assert from "node:assert/strict";
import { test } from "node:test";
import { shownOfPresets, viewsOf } from "./shown-equations.ts";
import { engine, largest } from "./support.ts";

const shown = shownOfPresets();
const presets = engine.presets();
const stepTexts = (scenario, coordinate) =>
  engine.derivation(scenario, coordinate).steps.flatMap(({ lines }) => lines.map(({ text }) => text));
const NAME = /(?<![\p{L}\d_.\])])\p{L}[\p{L}\d_]*/gu;
const baseOf = (name) => engine.readName(name).canonical.replace(/(_d+ot)+$/, "");

test("a damped bead on a wire is derived as by hand", () => {
  const model = {
    coordinates: ["x", "y"],
    parameters: { m: 1, g: 9.81, b: 0.1 },
    lagrangian: "m (x'^2 + y'^2)/2 - m g y",
    constraints: ["y = x^2"],
    dissipation: "b x'^2/2",
  };
  assert.deepEqual(stepTexts({ model }, "x"), [
    "diff(lagrangian, x_dot) = m*x_dot",
    "(diff(lagrangian, x_dot))' = m*x_ddot",
    "diff(lagrangian, x) = 0",
    "Q = 2*x*lambda1 - b*x_dot",
    "(diff(lagrangian, x_dot))' - diff(lagrangian, x) = Q",
    "m*x_ddot = 2*x*lambda1 - b*x_dot",
  ]);
  assert.throws(() => engine.derivation({ model }, "m"), { name: "ScenarioError", field: "coordinate" });
});

test("a Hamiltonian gives Hamilton's pair, and typed equations nothing", () => {
  const model = { coordinates: ["x"], parameters: { m: 1, k: 2 }, hamiltonian: "p_x^2/(2 m) + k x^2/2" };
  assert.deepEqual(stepTexts({ model }).slice(-2), ["x_dot = p_x/m", "p_x_dot = -k*x"]);
  assert.deepEqual(engine.derivation({ model: { coordinates: ["x"], equations: ["x'' = -x"] } }), {
    coordinates: [],
    coordinate: null,
    given: [],
    steps: [],
  });
});

test("every preset shows its function and some equations, with no exponent such as 2/2", () => {
  for (const { name, overview } of shown) {
    assert.ok(overview[0].lines.length > 0, name);
    assert.ok(overview.find(({ title }) => title === "Equations of motion").lines.length > 0, name);
    for (const { text } of overview.flatMap(({ lines }) => lines))
      assert.doesNotMatch(text, /\^\(\d*[02468]\/2\)/, name);
  }
});

test("no preset shows a name that is not defined", () => {
  const words = new Set(
    "pi deg lagrangian energy when once upwards downwards if while and or not".split(" "),
  );
  const faults = new Set();
  for (const one of shown) {
    for (const sections of viewsOf(one)) {
      const lines = sections.flatMap((section) => section.lines);
      const defined = new Set([
        ...sections.flatMap(({ legend }) => legend.map(({ name }) => name)),
        ...lines
          .map(({ text }) => /^(\p{L}[\p{L}\d_]*)(\[[^\]]*\]|\([^)]*\))? = /u.exec(text)?.[1])
          .filter((name) => name && !name.endsWith("dot"))
          .map(baseOf),
      ]);
      for (const { text, range = "" } of lines) {
        // A function's arguments, and the indices of sums and ranges.
        const local = [
          /^[^=(]*\(([^)]*)\) =/.exec(text)?.[1] ?? "",
          ...(`${text} ${range}`.match(/\p{L}\w*(?=\s*=[^=]*?\.\.)/gu) ?? []),
        ].join();
        const formula = text.replace(/ when .*\.\p{L}+/u, "");
        for (const { 0: name, index } of formula.matchAll(NAME)) {
          const isFunction = formula[index + name.length] === "(" && !/^w\d/.test(name);
          const whole = baseOf(name.replace(/_$/, ""));
          const known = [
            whole,
            whole.replace(/_[xyz]$/, ""),
            ...(formula[index + name.length] === "[" ? [`${whole}1`] : []),
          ].some((own) => defined.has(own));
          if (!(known || isFunction || words.has(name) || local.match(NAME)?.includes(name)))
            faults.add(`${one.name}: ${name}`);
        }
      }
    }
  }
  assert.deepEqual([...faults], []);
});

test("each step of each preset reads back to its true value along the motion", () => {
  let count = 0;
  for (const { name, preset, derivations } of shown) {
    for (const { given, steps } of derivations) {
      const names = new Map();
      const equations = [];
      for (const section of [...given, ...steps]) {
        section.lines.forEach(({ text }, i) => {
          const [left, right] = text.split(" = ");
          const abbreviates = i >= section.lines.length - section.abbreviations;
          if (/^[wQ]\d*$/.test(left) && (abbreviates || section.title === "The other forces"))
            names.set(left, right);
          else if (steps.includes(section)) equations.push([left, right]);
        });
      }
      const expand = (text) =>
        text.replace(NAME, (word) => (names.has(word) ? `(${expand(names.get(word))})` : word));
      // The forces of collisions and the constants of a chart are no columns.
      const hidden = [...given, ...steps]
        .flatMap(({ legend }) => legend)
        .filter(({ meaning }) => /collision's|constant that places|one side/.test(meaning));
      const pairs = equations
        .map((sides) => sides.map(expand))
        .filter(
          (sides) => sides.join().length < 20_000 && !hidden.some((own) => sides.join().includes(own.name)),
        );
      if (pairs.length === 0) continue;
      const duration = Math.min(engine.open(preset).description.duration / 50, 0.1);
      const { columns } = engine.run(
        { ...preset, answers: {}, duration },
        { samples: 3, columns: [...new Set(pairs.flat())] },
      );
      const size = largest(Object.values(columns).map(largest));
      for (const [left, right] of pairs) {
        const miss = largest(columns[left].map((value, i) => value - columns[right][i]));
        assert.ok(miss <= 1e-9 * size + 1e-12, `${name}: ${left} misses by ${miss}`);
        count++;
      }
    }
  }
  assert.ok(count > 300, `only ${count} steps`);
});

test("a model keeps its own definitions, and one of many bodies lists its first equations", () => {
  const own = engine
    .equations(presets["gallery/double-pendulum"])
    .find(({ title }) => title === "In the model's own names");
  assert.ok(own.abbreviations > 0);
  const motion = engine.equations(presets["gallery/dominoes"]).at(-1);
  assert.equal(motion.lines.length, 6);
  assert.match(motion.note, /24 more/);
});
