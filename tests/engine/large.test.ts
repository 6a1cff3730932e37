import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "least-action";
import { createRandom, named, range, sum } from "../trust/random.ts";
import { beads, column, GRAVITY, linkedChain } from "./large-models.ts";
import { at, engine, largest, near } from "./support.ts";

const random = createRandom(14);

test("1000 beads move in their normal modes in under 128 MB, with a diagonal or tridiagonal inertia", async () => {
  const count = 1000;
  for (const coupling of [0, 0.25]) {
    const modes = range(3, () => {
      const k = (Math.PI * (1 + random.below(count))) / (count + 1);
      return { k, rate: Math.sqrt((2 - 2 * Math.cos(k)) / (1 + 2 * coupling * Math.cos(k))) };
    });
    const y = (i, t) =>
      modes.reduce((all, { k, rate }) => all + Math.sin(k * (i + 1)) * Math.cos(rate * t), 0);
    const model = beads(count, coupling);
    const own = await load({ wasm: engine.wasm });
    const { columns } = own.run(
      { model, initial: named(count, (i) => [`y${i}`, y(i, 0)]), duration: 5 },
      { times: [5], columns: model.coordinates },
    );
    for (let i = 0; i < count; i++) near(columns[`y${i}`][0], y(i, 5), 1e-10, `y${i}`);
    assert.ok(own.memory().reserved < 128e6);
  }
});

/** L_0(x) to L_n(x). */
function laguerre(n, x) {
  const values = [1, 1 - x];
  for (let k = 1; k < n; k++) values.push(((2 * k + 1 - x) * values[k] - k * values[k - 1]) / (k + 1));
  return values;
}

// Bernoulli's modes: the k-th mass from the bottom is at L_k(x), where L_n(x) = 0 and omega^2 = g x.
test("a Cartesian chain of 120 links swings in a normal mode", () => {
  const links = 120;
  const last = (x) => laguerre(links, x)[links];
  let x = random.between(0.1, 1);
  for (let stride = 0.01; stride > 1e-16; ) {
    if (last(x) * last(x + stride) > 0) x += stride;
    else stride /= 2;
  }
  const amplitude = 1e-5;
  const shape = laguerre(links, x).map((value) => amplitude * value);
  const chain = linkedChain(links, (i) => shape[links - 1 - i] - shape[links - i]);
  const names = range(links, (k) => `x${links - 1 - k}`);
  const found = at(chain, 3, names);
  const phase = Math.cos(Math.sqrt(GRAVITY * x) * 3);
  for (const [k, name] of names.entries()) near(found[name], shape[k] * phase, 1e-7 * amplitude, name);
});

test("repeated rods of a long chain share their force, and leave its motion as it was", () => {
  const plain = linkedChain(30, () => random.between(0, 0.6));
  const { constraints } = plain.model;
  const doubled = { ...plain, model: { ...plain.model, constraints: [...constraints, constraints[9]] } };
  const wanted = at(plain, 0.5, ["x29", "lambda10"]);
  const found = at(doubled, 0.5, ["x29", "lambda10", "lambda31"]);
  near(found.x29, wanted.x29, 1e-10);
  for (const share of [found.lambda10, found.lambda31]) near(share, wanted.lambda10 / 2, 1e-8);
  assert.match(found.run.warnings[0], /redundant/);
});

test("a column of 30 falls, and each contact then bears what is above it", () => {
  const forces = range(30, (i) => `c${i}_force`);
  const found = at(column(30, 0.1), 2, [...forces, "y29"]);
  near(found.y29, 29, 1e-10);
  for (const [i, name] of forces.entries()) near(found[name], (30 - i) * GRAVITY, 1e-9, name);
});

/** The same motion, beside enough idle masses to take every path of a large model. */
function amongMany(scenario) {
  const { coordinates, lagrangian } = scenario.model;
  const model = {
    ...scenario.model,
    coordinates: [...coordinates, ...range(101, (i) => `idle${i}`)],
    lagrangian: `${lagrangian}+${sum(101, (i) => `idle${i}'^2`)}`,
  };
  return { ...scenario, model };
}

const stored = (name) =>
  JSON.parse(readFileSync(new URL(`../cases/${name}.json`, import.meta.url), "utf8")).scenario;
const twoLinks = linkedChain(2, () => 0.5).model;
const SMALL = {
  "a ball on a resting stack": stored("faults/false-lock-stack"),
  "a start off its constraints": { model: twoLinks, initial: { x0: 0.6, y0: -0.7, x1: 1.2, y1: -1.6 } },
  "a start with omitted values": { model: twoLinks, initial: { x0: 0.6, x1: 1.2, x1_dot: 1 } },
  "a linkage through its singular position": {
    model: {
      coordinates: ["a", "x"],
      lagrangian: "a'^2 + x'^2/2",
      constraints: ["(x - cos(a))^2 + sin(a)^2 = 1"],
    },
    initial: { a: 1, x: "2 cos(1)", a_dot: 1 },
  },
};

for (const [name, small] of Object.entries(SMALL)) {
  test(`${name} moves in a large model as it does alone`, () => {
    const names = small.model.coordinates;
    const wanted = at(small, 2, names);
    const found = at(amongMany(small), 2, names);
    near(largest(names.map((own) => found[own] - wanted[own])), 0, 1e-6);
    assert.equal(found.run.events.length, wanted.run.events.length);
  });
}

test("a large model whose mass matrix is singular says so", () => {
  const model = { coordinates: ["a", "b"], lagrangian: "(a' + b')^2/2 - a^2" };
  assert.throws(() => engine.run(amongMany({ model })), /singular at this start: a motion of [ab] /);
});

test("the analyses that are dense refuse a large model with their limit", () => {
  const scenario = { model: beads(101), initial: { y0: 1 } };
  assert.throws(() => engine.modes(scenario), /limit for modes is 100/);
  assert.throws(() => engine.poincare(scenario, { section: "y1", orbits: 2 }), /limit of 100 coordinates/);
});
