import assert from "node:assert/strict";
import { engine } from "../engine/support.ts";
import { range } from "../trust/random.ts";
import { shown, soak } from "./soak.ts";

// Shapes with their slopes, so that the test derives the equations by itself.
const SHAPES = [
  (q) => [`sin(${q})`, `cos(${q})`],
  (q) => [`cos(${q})`, `(-sin(${q}))`],
  (q) => [`${q}^2`, `2*${q}`],
  (q) => [`${q}^4`, `4*${q}^3`],
  (q) => [`sqrt(1 + ${q}^2)`, `${q}/sqrt(1 + ${q}^2)`],
];

/**
 * L = sum of (m + c f(q)^2) q'^2/2 - k g(q) h(next q), with a force -b q'. Each equation is a list of terms that
 * add up to 0, and the first has the acceleration.
 */
function randomSystem(random) {
  const count = 1 + random.below(3);
  const parameters = {};
  const equations = range(count, () => []);
  const parts = range(count, (i) => {
    const [q, j] = [`q${i}`, (i + 1) % count];
    for (const letter of "mckb") parameters[letter + i] = 10 ** random.between(-3, 3);
    const [[f, df], [g, dg], [h, dh]] = [q, q, `q${j}`].map((name) => random.pick(SHAPES)(name));
    equations[i].unshift(`(m${i} + c${i}*(${f})^2)*${q}''`, `c${i}*${f}*${df}*${q}'^2`, `b${i}*${q}'`);
    equations[i].push(count > 1 ? `k${i}*${dg}*${h}` : `k${i}*${dg}`);
    if (count > 1) equations[j].push(`k${i}*${g}*${dh}`);
    return `(m${i} + c${i}*(${f})^2)*${q}'^2/2 - k${i}*${g}${count > 1 ? `*${h}` : ""}`;
  });
  const coordinates = range(count, (i) => `q${i}`);
  const forces = Object.fromEntries(coordinates.map((q, i) => [q, `-b${i}*${q}'`]));
  const initial = Object.fromEntries(coordinates.map((q) => [q, random.between(-1, 1)]));
  return {
    scenario: shown({ model: { coordinates, parameters, lagrangian: parts.join(" + "), forces }, initial }),
    equations,
  };
}

/** The same equation with a factor, and with terms on either side. */
function scrambled(random, terms) {
  const factor = random.pick(["1", "-3", "1e-20", "1/m0", "(2 + cos(q0))", "k0*exp(q0')"]);
  const sides = [[], []];
  for (const term of terms) random.pick(sides).push(term);
  const [left, right] = sides.map((side) => `(${side.join(" + ") || 0})`);
  return `${factor}*${left} = -(${factor})*${right}`;
}

soak("true equations are right in any form", { quick: 25, long: 1500 }, (random) => {
  const { scenario, equations } = randomSystem(random);
  const terms = random.pick(equations);
  const [mass, acceleration] = /^(.*)\*(q\d'')$/.exec(terms[0]).slice(1);
  const combined = equations.flatMap((own, i) => own.map((term) => `(${i + 2} + sin(q0))*${term}`));
  const solved = `${acceleration} = -(${terms.slice(1).join(" + ")})/${mass}`;
  for (const equation of [scrambled(random, terms), scrambled(random, combined), solved])
    assert.equal(engine.checkEquation(scenario, equation).verdict, "right", equation);
});

const SLIPS = {
  sign: (term) => [`(-1)*${term}`],
  factor: (term, random) => [`${random.pick(["2", "0.5", "1.001", "m0"])}*${term}`],
  missing: () => [],
  extra: (term) => [term, "m0*c0*q0'^3"],
};

soak("one corrupted term is found, and named", { quick: 40, long: 2000 }, (random) => {
  const { scenario, equations } = randomSystem(random);
  const terms = random.pick(equations);
  const place = 1 + random.below(terms.length - 1);
  const kind = random.pick(Object.keys(SLIPS));
  const equation = scrambled(random, terms.toSpliced(place, 1, ...SLIPS[kind](terms[place], random)));
  const {
    verdict,
    faults: [fault],
    message,
  } = engine.checkEquation(scenario, equation);
  // Without its only sines, and those in a term of third order, it is the small-angle form.
  if (verdict === "small-angle" && !/sin|cos/.test(equation)) return;
  assert.equal(verdict, "wrong", `${equation}: ${verdict}`);
  assert.ok(fault, `${equation}: ${message}`);
  // Each term has a parameter of its own. Like terms may merge, so that a lost one shows as a factor.
  const parameter = kind === "extra" ? "c0" : /[ckb]\d/.exec(terms[place])[0];
  const merges = parameter.startsWith("k") && equations.length === 2;
  if (!merges)
    assert.deepEqual([fault.kind, fault.term.includes(parameter)], [kind, true], `${equation}: ${message}`);
});
