import assert from "node:assert/strict";
import { test } from "node:test";
import { load, ScenarioError } from "least-action";
import { createRandom, randomFormula, range } from "../trust/random.ts";

const engine = await load();

const PARAMETERS = { m: 1.3, g: 9.81, l: 0.7, k: 2.1 };
const withModel = (parts, rest = {}) => ({
  model: { coordinates: ["y", "theta"], parameters: PARAMETERS, lagrangian: "y'^2 + theta'^2", ...parts },
  initial: { y: 0.4, theta: 0.9, y_dot: -0.6, theta_dot: 1.7 },
  ...rest,
});
const defining = (formula) => withModel({ definitions: { f: formula } });
const worth = (formula) => engine.run(defining(formula), { times: [0], columns: ["f"] }).columns.f[0];

function refusal(scenario) {
  try {
    engine.read(scenario);
  } catch (error) {
    assert.ok(error instanceof ScenarioError, error.message);
    return error;
  }
  assert.fail(`${JSON.stringify(scenario)} is accepted`);
}
const formulasOf = (error) => error.fixes.map(({ formula }) => formula);

test("a slip is refused, and its first fix keeps the rest of the text", () => {
  for (const [typed, meant] of [
    ["mg", "m g"],
    ["1 + mgy", "1 + m g y"],
    ["1/2 ml^2 θ'^2 + mgl Cos(θ)", "1/2 m l^2 θ'^2 + m g l cos(θ)"],
    ["l/2 cos(θ)", "(l/2) cos(θ)"],
    ["y^2/2m", "y^2/(2m)"],
    ["30 degrees", "30 deg"],
    ["m dot(theta)^2", "m theta'^2"],
    ["thetadot + sin(thetta)", "theta' + sin(theta)"],
    ["9,81 y", "9.81 y"],
    ["m (y + l", "m (y + l)"],
    ["f = l sin(θ)", "l sin(θ)"],
    ["if(y > 0 or y < -l, mg, sum(ky, i=1..2))", "if(y > 0 or y < -l, m g, sum(k y, i=1..2))"],
    ["𝑚 + mg", "𝑚 + m g"],
  ]) {
    assert.equal(refusal(defining(typed)).fixes[0]?.formula, meant, typed);
  }
});

test("both readings are offered", () => {
  const values = formulasOf(refusal(defining("l/2 cos(θ)"))).map(worth);
  assert.deepEqual(values, [worth("l*cos(θ)/2"), worth("l/(2*cos(θ))")]);
});

test("letters run together are split while they are undeclared, but a word is a new name", () => {
  const bare = (lagrangian) => refusal({ model: { coordinates: ["y"], lagrangian } });
  assert.deepEqual(formulasOf(bare("1/2 m y'^2 - mgy")), ["1/2 m y'^2 - m g y"]);
  assert.match(bare("y'^2 - mgy").reason, /did you mean m g y\?/);
  for (const name of ["mass", "Ixx", "omega0", "k_wall", "stiffness", "c"]) {
    assert.deepEqual(bare(`y'^2 - ${name} y`).fixes, [], name);
  }
  const sibling = refusal(defining("m + M"));
  assert.deepEqual([sibling.fixes, sibling.reason], [[], '"M" is not defined']);
});

test("a built-in's values and events get fixes too", () => {
  const scenario = { model: "elastic-pendulum", initial: { theta: "30 degrees" } };
  assert.deepEqual(formulasOf(refusal(scenario)), ["30 deg"]);
  const events = [{ when: "thetadot = 0" }];
  assert.deepEqual(formulasOf(refusal({ model: "elastic-pendulum", events })), ["theta' = 0"]);
});

test("a condition given as a gap is refused with the distance", () => {
  for (const [gap, meant] of [
    ["y > 0", "y"],
    ["y >= l", "y - l"],
    ["y < l + 1", "l + 1 - y"],
    ["y ≥ -l", "y + l"],
    ["y > l - 1", "y - (l - 1)"],
    ["y < 0", "-y"],
  ]) {
    const error = refusal(withModel({ contacts: [{ name: "floor", gap }] }));
    assert.match(error.reason, /a gap is a distance/);
    assert.deepEqual([error.field, formulasOf(error)], ["model.contacts[0].gap", [meant]]);
  }
});

test("what is no Lagrangian is told so", () => {
  for (const lagrangian of ["m y'' = -k y", "m y'' + k y", "F = ma"]) {
    assert.match(refusal(withModel({ lagrangian })).reason, /equation of motion/, lagrangian);
  }
  const energies = refusal(withModel({ lagrangian: "T - V" }));
  assert.match(energies.reason, /^T and V are not defined/);
  assert.deepEqual(energies.toDefine, ["T", "V"]);
});

test("a dissipation with no velocity runs, and warns", () => {
  const warnings = (dissipation) => engine.run(withModel({ dissipation }), { samples: 2 }).warnings;
  assert.match(warnings("k y^2").join(), /model.dissipation: this has no velocity/);
  assert.deepEqual([...warnings("k y'^2"), ...warnings(0)], []);
});

test("a random formula that is spoiled in a known way gets a first fix with its value", () => {
  const random = createRandom(14);
  const { below, pick } = random;
  const letters = () => ["m", "g", "l", "k"].filter(() => below(2));
  const argument = () => pick(["θ", "y", "2 theta", "k y", "theta - y"]);
  // Each gives a term as it should be, and spoiled.
  const spoilers = [
    (run = [...letters(), "k", "y"]) => [run.join(" "), run.join("")],
    (f = pick(["sin", "cos", "exp"]), x = argument()) => [
      `${f}(${x})`,
      `${f[0].toUpperCase()}${f.slice(1)}(${x})`,
    ],
    (a = pick(["l", "g", "y^2"]), n = 2 + below(5), x = argument()) => [
      `${a}*cos(${x})/${n}`,
      `${a}/${n} cos(${x})`,
    ],
    (a = pick(["y", "theta"]), n = 2 + below(5)) => [`${a}'^2/(${n}*m)`, `${a}'^2/${n}m`],
    (q = pick(["y", "theta"])) => [`m ${q}'^2`, `m ${pick([`${q}dot`, `dot(${q})`, `dot_${q}`])}^2`],
    (n = 1 + below(89)) => [`sin(${n} deg)`, `sin(${n} ${pick(["degrees", "degree", "Deg"])})`],
    (n = below(10), d = 10 + below(89)) => [`${n}.${d} y`, `${n},${d} y`],
    (x = argument()) => [`exp(-(${x}))`, `e^(-(${x}))`],
    () => ["l sin(theta)", `l sin(${pick(["thta", "tehta", "Theta"])})`],
    () => ["l sin(theta)", pick(["l sin theta", "l \\sin\\theta", "l*np.sin(theta)", "l Sin[theta]"])],
  ];
  for (let round = 0; round < 150; round++) {
    const [right, wrong] = pick(spoilers)();
    const terms = range(below(3), () =>
      below(2) ? pick(spoilers)()[0] : randomFormula(random, ["y", "theta", "m"], 2),
    );
    const at = below(terms.length + 1);
    const sign = pick([" + ", " - "]);
    const [original, spoiled] = [right, wrong].map((term) => terms.toSpliced(at, 0, term).join(sign));
    const [fix] = refusal(defining(spoiled)).fixes;
    assert.ok(fix, `${spoiled} has no fix`);
    assert.ok(Math.abs(worth(fix.formula) - worth(original)) < 1e-11, `${spoiled} became ${fix.formula}`);
  }
});
