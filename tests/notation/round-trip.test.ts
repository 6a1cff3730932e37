import assert from "node:assert/strict";
import { test } from "node:test";
import { engine } from "../engine/support.ts";
import { createRandom, randomFormula, range } from "../trust/random.ts";
import { probing, readsAs } from "./support.ts";

const NAMES = ["x", "theta", "theta1", "x_dot", "theta2_dot", "m", "m_2", "omega", "x_cm", "t"];

test("typeset formulas read back", () => {
  const random = createRandom(14);
  for (let i = 0; i < 60; i++) {
    const formula = randomFormula(random, NAMES, 3, { kinks: true });
    readsAs(engine.typeset(formula), formula);
  }
  for (const formula of ["(x y)' m", "diff(x^2 t, x) y", "1.5e-20 x/3e-21", "30° x", "-1/2 m (-x)", "2^x^y"])
    readsAs(`$${engine.typeset(formula)}$`, formula);
});

test("typeset conditions and switches read back", () => {
  for (const formula of ["mod(x, l) + floor(k) + step(x) + clamp(x, 0, a)", "erf(x) ellipk(a) + ceil(g)"])
    readsAs(engine.typeset(formula), formula);
});

test("the derived equations of the presets read back", () => {
  let count = 0;
  for (const [name, preset] of Object.entries(engine.presets())) {
    const { model } = preset;
    if (typeof model === "string" || !model.lagrangian || count === 12) continue;
    const [{ lines }] = engine.equations(preset);
    if (lines.length !== 1) continue;
    const copy = engine.translate({ ...preset, model: { ...model, lagrangian: lines[0].tex } });
    const [found, wanted] = [copy, preset].map(
      (scenario) => engine.run(scenario, { times: [0], columns: ["energy"] }).columns.energy[0],
    );
    assert.ok(
      Math.abs(found - wanted) <= 1e-11 * (1 + Math.abs(wanted)),
      `${name}: ${copy.model.lagrangian}`,
    );
    count++;
  }
  assert.equal(count, 12);
});

const LETTERS = { x: "x", theta: "θ", phi: "φ", m: "m", omega: "ω" };
const capital = (word) => word[0].toUpperCase() + word.slice(1);
const tex = (name) => (name.length > 1 ? `\\${name} ` : name);

const OURS = {
  constant: (name) => name,
  position: (name) => name,
  velocity: (name) => `${name}'`,
  bracket: (a) => `(${a})`,
  times: (a, b) => `${a}*${b}`,
  over: (a, b) => `((${a})/(${b}))`,
  square: (a) => `${a}^2`,
  call: (f, a) => `${f}(${a})`,
  wave: (f, name) => `${f}(${name})`,
  angle: (y, x) => `atan2(${y}, ${x})`,
};
const CODE = { ...OURS, position: (name) => `${name}(t)`, wave: (f, name) => `${f}(${name}(t))` };
const PRINTERS = {
  LaTeX: {
    constant: tex,
    position: tex,
    velocity: (name) => `\\dot ${tex(name)}`,
    bracket: (a) => `\\left(${a}\\right)`,
    times: (a, b) => `${a}${b}`,
    over: (a, b) => `\\frac{${a}}{${b}}`,
    square: (a) => `${a}^2`,
    call: (f, a) => `\\${f}(${a})`,
    wave: (f, name) => `[\\${f} ${tex(name)}]`,
    angle: (y, x) => `\\operatorname{atan2}(${y}, ${x})`,
  },
  SymPy: {
    ...CODE,
    velocity: (name) => `${name}(t).diff(t)`,
    square: (a) => `${a}**2`,
    call: (f, a) => `sp.${f}(${a})`,
  },
  MATLAB: {
    ...OURS,
    velocity: (name) => `diff(${name},t)`,
    times: (a, b) => `${a}.*${b}`,
    square: (a) => `${a}.^2`,
  },
  Maple: { ...CODE, velocity: (name) => `D(${name})(t)`, angle: (y, x) => `arctan(${y}, ${x})` },
  Mathematica: {
    ...OURS,
    position: (name) => `${LETTERS[name]}[t]`,
    velocity: (name) => `${LETTERS[name]}'[t]`,
    times: (a, b) => `${a} ${b}`,
    call: (f, a) => `${capital(f)}[${a}]`,
    wave: (f, name) => `${capital(f)}[${LETTERS[name]}[t]]`,
    angle: (y, x) => `ArcTan[${x}, ${y}]`,
  },
  book: {
    ...OURS,
    constant: (name) => LETTERS[name],
    position: (name) => LETTERS[name],
    velocity: (name) => `${LETTERS[name]}\u0307`,
    times: (a, b) => `${a}${b}`,
    square: (a) => `${a}²`,
    wave: (f, name) => `[${f}${LETTERS[name]}]`,
  },
};

/** A random formula, as a function of the printer. */
function randomPrintable(random, depth) {
  const [q, c, f] = [
    ["x", "theta", "phi"],
    ["m", "omega"],
    ["sin", "cos"],
  ].map(random.pick);
  if (depth === 0) return random.pick([(p) => p.position(q), (p) => p.velocity(q), (p) => p.constant(c)]);
  const [a, b] = range(2, () => randomPrintable(random, random.below(depth)));
  const sum = (p) => p.bracket(`${a(p)} - 3 + ${b(p)}`);
  return random.pick([
    sum,
    (p) => p.times(p.times(p.constant(c), p.square(p.velocity(q))), a(p)),
    (p) => p.times(p.position(q), sum(p)),
    (p) => p.over(a(p), `2 + ${p.square(sum(p))}`),
    (p) => p.times(p.call(f, a(p)), b(p)),
    (p) => p.times(p.constant(c), p.wave(f, q)),
    (p) => p.angle(a(p), sum(p)),
  ]);
}

for (const [notation, printer] of Object.entries(PRINTERS)) {
  test(`random formulas in ${notation} keep their value`, () => {
    const random = createRandom(notation.length);
    for (let i = 0; i < 30; i++) {
      const print = randomPrintable(random, 4);
      readsAs(`L = ${print(printer)}`, print(OURS));
    }
  });
}

test("a valid scenario comes back as it is", () => {
  const scenario = probing("k[2] + x^{2}  + diff(x t, t)");
  assert.deepEqual(engine.translate(scenario), scenario);
});
