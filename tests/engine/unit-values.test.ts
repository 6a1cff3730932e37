import assert from "node:assert/strict";
import { test } from "node:test";
import { createRandom, range } from "../trust/random.ts";
import { at, engine, near, refuses, withMotion } from "./support.ts";

const close = (found, wanted, what?) => near(found, wanted, 1e-12 * Math.abs(wanted), what);
const described = (scenario) => withMotion(scenario, (motion) => motion.description);
const spring = (more) => ({ model: "elastic-pendulum", duration: 0.1, ...more });
const free = (parameters, more = {}) => ({
  model: { coordinates: ["x"], parameters, lagrangian: "x'^2/2" },
  duration: 0.1,
  ...more,
});

function read(scenario, name) {
  const found = at(scenario, 0, [name]);
  return [found[name], found.run.warnings.join("\n")];
}

function readsQuietly(scenario, name, wanted) {
  const [value, warnings] = read(scenario, name);
  close(value, wanted, name);
  assert.equal(warnings, "");
}

test("units convert by their definitions, in each way of writing them", () => {
  for (const [value, unit, wanted] of [
    ["72 km/h", "m/s", 20],
    ["0.4 N/cm", "", 40],
    ["981 cm/s²", "m/s^2", 9.81],
    ["9.81 m/s2", "cm s^-2", 981],
    ["5 g cm^2", "kg·m²", 5e-7],
    ["2 kN·m", "N*m", 2000],
    ["2 Nm", "N.m", 2],
    ["3 m·s⁻¹", "m s^(-1)", 3],
    ["180 deg/s", "rad/s", Math.PI],
    ["90°", "deg", 90],
    ["pi/2 rad", "deg", 90],
    ["−3 µm", "um", -3],
    ["1e-3kg", "g", 1],
    ["2 1/min", "1/s", 1 / 30],
    ["21/s", "1/s", 21],
    ["2 kHz", "1/s", 2000],
    ["2 Hz", "rad/s", 4 * Math.PI],
    ["120 rpm", "Hz", 2],
    ["1 AU", "km", 149597870.7],
    ["1 yr", "d", 365.25],
    ["1 keV", "J", 1.602176634e-16],
    ["1 lbf", "N", 4.4482216152605],
    ["1 ft", "in", 12],
    ["1 mV/mA", "Ω", 1],
    ["80 %", "", 0.8],
    ["1 √kJ", "J^0.5", Math.sqrt(1000)],
    [7, "cm", 7],
  ])
    close(engine.convert(value, unit), wanted, `${value} in ${unit}`);
});

test("what is no value with a fitting unit is refused", () => {
  for (const [value, unit, message] of [
    ["3 kg", "m", /wrong dimension: kg cannot be converted to m/],
    ["3 m", "furlong", /"furlong" is not a unit/],
    ["1 + 2 cm", "m", /cm/],
    ["2 J/kg K", "", /./],
    ["2 m^", "", /./],
    ["2 (m", "", /./],
    ["1e300 Ym", "m", /finite/],
  ])
    assert.throws(() => engine.convert(value, unit), { name: "ScenarioError", message }, value);
});

test("random compound units convert as their factors multiply", () => {
  const kinds = [
    { m: 1, cm: 0.01, km: 1000, µm: 1e-6, in: 0.0254, ft: 0.3048 },
    { kg: 1, g: 0.001, mg: 1e-6, lb: 0.45359237 },
    { s: 1, ms: 0.001, min: 60, h: 3600 },
    { N: 1, kN: 1000, dyn: 1e-5, "(kg m/s^2)": 1 },
    { J: 1, kWh: 3.6e6, erg: 1e-7, "(N·cm)": 0.01 },
  ].map(Object.entries);
  const random = createRandom(14);
  const raised = { 2: "²", 3: "³", "-1": "⁻¹", "-2": "⁻²" };
  for (let round = 0; round < 500; round++) {
    const factors = range(1 + random.below(4), () => [random.pick(kinds), random.pick([1, 2, 3, -1, -2])]);
    const write = () => {
      let [above, below, size] = [[], "", 1];
      for (const [kind, power] of factors) {
        const [word, factor] = random.pick(kind);
        size *= factor ** power;
        if (power < 0 && random.below(2)) below += `/${word}^${-power}`;
        else above.push(word + random.pick([raised[power] ?? "", `^${power}`, `**(${power})`]));
      }
      return [(above.join(random.pick([" ", "*", "·"])) || "1") + below, size];
    };
    const [[from, fromSize], [to, toSize]] = [write(), write()];
    close(engine.convert(`2.5 ${from}`, to), (2.5 * fromSize) / toSize, `${from} in ${to}`);
    assert.throws(() => engine.convert(`2.5 ${from}`, `(${to})/s`), /wrong dimension/);
  }
});

test("each kind of value takes a unit, and goes to the declared one", () => {
  const scenario = {
    model: {
      coordinates: [{ name: "x", unit: "cm", min: "-1 m", max: "20 mm" }],
      parameters: { m: { value: "0.2 kg", unit: "g", max: "1 lb" }, l: { value: "2 m", unit: "cm" } },
      lagrangian: "m x'^2/2",
    },
    initial: { x: "1 in", x_dot: "3.6 km/h" },
    duration: "0.5 min",
  };
  const { parameters, initial, duration } = described(scenario);
  const found = [...parameters, ...initial].map(({ value }) => value);
  for (const [i, wanted] of [200, 200, 2.54, 100].entries()) close(found[i], wanted);
  close(parameters[0].max, 453.59237);
  assert.deepEqual([initial[0].min, initial[0].max, duration], [-100, 2, 30]);
  readsQuietly({ ...scenario, initial: { p_x: "1 kg m/s" } }, "x_dot", 500);
  readsQuietly(engine.read(scenario, { set: { l: "1 ft" } }), "l", 30.48);
  const stepped = (step) => engine.run(spring({ solver: { method: "euler", step } }), { samples: 2 }).columns;
  assert.deepEqual(stepped("10 ms"), stepped(0.01));
  const sweep = engine.sweep(spring(), {
    x: { name: "m", from: "500 g", to: "2 kg", count: 2 },
    measure: { kind: "max", skip: "10 ms" },
  });
  assert.deepEqual([...sweep.x], [0.5, 2]);
  refuses(spring({ initial: { x_dot: "3 cm" } }), /initial\.x_dot.*wrong dimension/);
  refuses(spring({ duration: "3 kg" }), /duration.*wrong dimension/);
});

test("vectors and families take units", () => {
  const scenario = {
    model: {
      coordinates: [{ name: "r", size: 2, unit: "m" }],
      parameters: { a: "(3, 4) cm", g: { value: ["0", "-981 cm/s²"], unit: "m/s²" }, "w[i=1..2]": "2 i mm" },
      lagrangian: "r'^2/2 + g·r",
    },
    initial: { r: "(1, 2) ft", r_dot: ["36 km/h", 0] },
  };
  for (const [name, wanted] of Object.entries({ a_y: 0.04, g_y: -9.81, w2: 0.004, r_y: 0.6096, r_x_dot: 10 }))
    readsQuietly(scenario, name, wanted);
  refuses({ ...scenario, initial: { r: "3 cm" } }, /vector/);
});

test("a text that is also a product is a unit only where the declared units decide so", () => {
  readsQuietly(spring({ parameters: { m: "50 g" } }), "m", 0.05);
  readsQuietly(spring({ parameters: { m: "50g" } }), "m", 0.05);
  readsQuietly(spring({ parameters: { m: 3, l0: "2 m", g: "1.6 m/s^2" } }), "l0", 2);
  readsQuietly(spring({ parameters: { m: 3 }, initial: { x: "0.1 m" } }), "x", 0.1);
  readsQuietly(spring({ parameters: { m: 3, l0: "2*m" } }), "l0", 6);
  readsQuietly(free({ m: { value: 3, unit: "kg" }, M: { value: "2 m", unit: "kg" } }), "M", 6);
  for (const M of ["2*m", "2m", "2 * m"]) readsQuietly(free({ m: 3, M }), "M", 6);
  readsQuietly(free({ V: "12 V", a: "3 cm", b: "2 a" }), "V*b", 0.72);
  for (const [scenario, name, wanted, warning] of [
    [free({ g: 10, m: "50 g" }), "m", 500, /parameters\.m: "50 g" is read as a product.*0\.05.*50\*g/],
    [free({ g: 10, m: { value: "50 g", unit: "kg" } }), "m", 500, /read as a product/],
    [spring({ parameters: { g: 10, l0: "0.5 g" } }), "l0", 5, /should be in m, but is in m\/s²/],
    [free({ m: 1, g: 10, F: "2 mg" }), "F", 2e-6, /in the unit mg/],
    [free({ a: { value: "3 cm", unit: "cubits" } }), "a", 0.03, /only a label/],
    [free({ a: { value: "180 deg", unit: "deg" } }), "a", Math.PI, /in radians/],
  ]) {
    const [value, warnings] = read(scenario, name);
    close(value, wanted);
    assert.match(warnings, warning);
  }
  refuses(free({ a: "2 t" }), /\bt\b/);
});

test("a bare angle that looks like degrees warns", () => {
  const pendulum = (a) => ({
    model: { coordinates: ["x"], parameters: { a, k: 35 }, lagrangian: "x'^2/2 + k x sin(a)" },
    initial: { x: 35 },
  });
  assert.match(read(spring({ initial: { theta: 35 } }), "t")[1], /^initial\.theta: .*Write 35 deg/);
  assert.match(read(pendulum(-30), "t")[1], /^model\.parameters\.a: [^\n]*Write -30 deg[^\n]*$/);
  for (const theta of [3, 35.123, "35 deg", "35 rad"])
    assert.equal(read(spring({ initial: { theta, theta_dot: 35 } }), "t")[1], "");
});
