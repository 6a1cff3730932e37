import assert from "node:assert/strict";
import { test } from "node:test";
import { createRandom, range } from "../trust/random.ts";
import { engine, withMotion } from "./support.ts";

const UNITS = { m: "kg", l: "m", g: "m/s²", k: "N/m", b: "kg/s", w: "rad/s" };
const SOUND = "m (x'^2 + l^2 q'^2)/2 + m g l cos(q)";

function scenarioOf(model, units = {}, more = {}) {
  const all = Object.entries({ ...UNITS, ...units });
  return {
    model: {
      coordinates: [
        { name: "x", unit: "m" },
        { name: "q", unit: "rad" },
      ],
      parameters: Object.fromEntries(all.map(([name, unit]) => [name, { value: 1.5, unit }])),
      ...(!model.hamiltonian && { lagrangian: SOUND }),
      ...model,
    },
    initial: { x: 1 },
    ...more,
  };
}

const warningsAt = (scenario) => engine.run(scenario, { times: [0] }).warnings.join("\n");
const warningsOf = (...parts) => warningsAt(scenarioOf(...parts));
const unitsOf = (scenario, names) =>
  withMotion(scenario, (motion) =>
    Object.fromEntries(names.map((name) => [name, motion.quantity(name).unit])),
  );

test("a mismatch names the field, the terms, their places and their units", () => {
  assert.match(
    warningsOf({ lagrangian: "m x'^2/2 + m l q'^2/2" }),
    /^model\.lagrangian: "m x'\^2\/2" \(at character 1\) is in J, but "m l q'\^2\/2" \(at character 12\) is in N: [^\n]*$/,
  );
  for (const [model, warning] of [
    [{ lagrangian: "m (x'^2 + q'^2)/2" }, /"x'\^2".*m²\/s².*"q'\^2"/],
    [{ lagrangian: `${SOUND} + m g l cos(x)` }, /"x".* should be a pure number, but is in m/],
    [{ forces: { x: "m g cos(w)" } }, /^model\.forces\.x: "w"/],
    [{ forces: { q: "m g" } }, /force on q should be in N·m, but is in N/],
    [{ dissipation: "b q'^2/2" }, /^model\.dissipation: .*should be in W/],
    [{ definitions: { v: { formula: "x'^2", unit: "m/s" } } }, /^model\.definitions\.v: .*in m\/s, but/],
    [{ definitions: { y: "max(x, l^2)" } }, /^model\.definitions\.y: "x"/],
    [{ definitions: { y: "2^x" } }, /pure number/],
    [{ definitions: { y: "if(t < l, 1, 0)" } }, /"t".*"l"/],
    [{ definitions: { y: "if(x < l, m g, m)" } }, /"m g".*in N/],
    [{ definitions: { y: "(0, x) + (0, x')" } }, /in m, but.*in m\/s/],
    [{ definitions: { "U(r)": "k r^2 + k r", y: "U(x)" } }, /"k r\^2".*in J/],
    [{ definitions: { y: "x - integral(x)" } }, /in m·s/],
    [{ constraints: ["x^2 = l"] }, /^model\.constraints\[0\]: "x\^2"/],
    [{ hamiltonian: "p_x^2/(2 m) + p_q^2/(2 m l) + m g x" }, /^model\.hamiltonian: .*p_q/],
  ])
    assert.match(warningsOf(model), warning);
  assert.match(warningsOf({}, {}, { events: [{ when: "x' = l" }] }), /^events\[0\]\.when: /);
  assert.match(warningsOf({}, {}, { duration: "2 pi sqrt(g/l)" }), /^duration: .*in s, but is in 1\/s/);
  assert.match(warningsOf({}, {}, { initial: { x: "m g" } }), /^initial\.x: /);
});

test("units of one dimension and two scales warn", () => {
  assert.match(warningsOf({}, { l: "cm" }), /in m²\/s².*in cm²\/s².*factor of 10000/);
  assert.match(warningsOf({ forces: { x: "m g sin(w t)" } }, { w: "rpm" }), /differ by a factor of 9\.549/);
});

test("numbers that may stand for quantities, and labels, raise no alarm", () => {
  for (const model of [
    { lagrangian: `${SOUND} - 9.81 m x - 10 m x - x^2/2 - 2 x + 3` },
    { lagrangian: "(x'^2 + l^2 q'^2)/2 - g x", forces: { x: "g sin(2 t) + g exp(-t)" } },
    { lagrangian: `${SOUND} + k l^2 log(x)`, dissipation: "0.1 m x'^2", forces: { x: "sin(w t)" } },
    { lagrangian: `${SOUND} - m g h`, definitions: { h: 1 } },
    { lagrangian: `${SOUND} - M g x`, definitions: { M: { formula: "2 - t", unit: "kg" } } },
    { lagrangian: `${SOUND} - m a x`, definitions: { a: { formula: "2 x", unit: "m/s²" } } },
    { forces: { x: "if(t < 2, 5, 0) + m g step(x - l) - k mod(x, l) + b initial(x') + k integral(x')" } },
    { hamiltonian: "p_x^2/(2 m) + p_q^2/(2 m l^2) + m g x" },
  ])
    assert.equal(warningsOf(model), "", JSON.stringify(model));
  for (const l of ["", "cubits"]) assert.equal(warningsOf({ lagrangian: "m (x'^2 + l q'^2)/2" }, { l }), "");
});

test("no preset warns of units, nor does its typed copy", () => {
  for (const [name, preset] of Object.entries(engine.presets())) {
    for (const scenario of new Set([preset, engine.typedCopy(preset)]))
      assert.doesNotMatch(warningsAt(scenario), /unit|dimension/, name);
  }
});

test("derived columns and formulas get their units", () => {
  const wanted = {
    energy: "J",
    p_x: "kg·m/s",
    p_x_dot: "N",
    p_q: "kg·m²/s",
    tie_lambda: "N/m",
    roll_lambda: "N",
    wall_force: "N",
    q_reaction: "N·m",
    y: "m",
    "l q'": "m/s",
    "2 pi sqrt(l/g)": "s",
    "q - w t": "rad",
    "x/l": "",
    "9.81 x": "",
    "t^2/2": "",
    "x + m": "",
    "x +": "",
  };
  const scenario = scenarioOf({
    definitions: { y: "-l cos(q)" },
    constraints: [{ name: "tie", equation: "x^2 = 1" }],
    velocity_constraints: [{ name: "roll", equation: "x' = l q'" }],
    contacts: [{ name: "wall", gap: "x + l" }],
  });
  assert.deepEqual(unitsOf(scenario, Object.keys(wanted)), wanted);
  const perMass = scenarioOf({ lagrangian: "(x'^2 + l^2 q'^2)/2 - g x" });
  assert.deepEqual(unitsOf(perMass, ["energy", "p_x"]), { energy: "m²/s²", p_x: "m/s" });
  assert.deepEqual(unitsOf({ model: "spherical-pendulum" }, ["rod_lambda"]), { rod_lambda: "N" });
});

test("random formulas of the right dimension never warn, and one spoiled power always does", () => {
  // Powers of mass, length and time.
  const names = {
    x: [0, 1, 0],
    "x'": [0, 1, -1],
    "q'": [0, 0, -1],
    g: [0, 1, -2],
    k: [1, 0, -2],
    b: [1, 0, -1],
  };
  const random = createRandom(14);
  const term = (wanted, depth, spoil) => {
    const left = [...wanted];
    const factors = range(random.below(3), () => {
      const [name, powers] = random.pick(Object.entries(names));
      const power = random.pick([1, 2, -1]);
      for (const i of [0, 1, 2]) left[i] -= power * powers[i];
      return `${name}^(${power})`;
    });
    if (depth > 0) {
      const [shape, powers] = random.pick([
        ["(#)", [0, 1, 0]],
        ["sqrt(#)", [0, 2, 0]],
        ["abs(#)", [0, 1, 0]],
        ["l cos(#)", [0, 0, 0]],
      ]);
      factors.push(shape.replace("#", `${term(powers, depth - 1, 0)} + c${powers[1]}`));
      left[1] -= 1;
    }
    const rest = `m^(${left[0]}) * l^(${left[1] + spoil}) * w^(${-left[2]})`;
    return [random.pick(["1", "1/2", "2/3", "2"]), "c0", ...factors, rest].join(" * ");
  };
  for (let round = 0; round < 100; round++) {
    const wanted = range(3, () => random.below(5) - 2);
    const terms = range(2 + random.below(3), () => term(wanted, random.below(3), 0));
    const check = () =>
      warningsOf({ definitions: { f: terms.join(" - ") } }, { c0: "1", c1: "m", c2: "m^2" });
    assert.equal(check(), "", terms.join(" - "));
    terms[random.below(terms.length)] = term(wanted, random.below(3), random.pick([1, -1]));
    assert.match(check(), /^model\.definitions\.f: .*dimensions differ/, terms.join(" - "));
  }
});

test("plain numbers in a body's point are lengths", () => {
  const model = {
    parameters: { l: { value: 1, unit: "m" } },
    coordinates: [{ name: "q", unit: "rad" }],
    bodies: [{ name: "a", mass: 1, at: "rotate((l, 0), q)", angle: "q" }],
    definitions: { tip: "a(0.5, 0)" },
  };
  assert.deepEqual(engine.run({ model, duration: 0.1 }).warnings, []);
});
