// Compiled kernels pair like terms in SIMD lanes. The interpreter does not, and must give the same bits.
import assert from "node:assert/strict";
import { load } from "least-action";
import { linkedChain } from "../engine/large-models.ts";
import { engine } from "../engine/support.ts";
import { named, randomFormula, randomSystem, range, sum } from "../trust/random.ts";
import { shown, soak, solverFor } from "./soak.ts";

const interpreter = await load({ wasm: engine.wasm, interpret: true });

/** Masses whose bonds all follow one random law, between neighbours or between any two. */
function family(random) {
  const count = 2 + random.below(random.pick([4, 40]));
  const law = randomFormula(random, ["A", "B", "(A - B)", "t"], 1 + random.below(3));
  const bond = (i, j) => `sin(${law.replaceAll("A", `q${i}`).replaceAll("B", `q${j}`)})`;
  const pairs = count < 7 ? sum(count - 1, (i) => sum(i + 1, (j) => bond(i + 1, j))) : undefined;
  const kinetic = sum(count, (i) => `${random.pick([1, 1, `(2 + cos(q${i}))`])}*q${i}'^2 - q${i}^2`);
  return {
    model: {
      coordinates: range(count, (i) => `q${i}`),
      lagrangian: `${kinetic} - (${pairs ?? sum(count - 1, (i) => bond(i, i + 1))})`,
    },
    initial: named(count, (i) => [`q${i}`, random.between(-1, 1)]),
  };
}

const KINDS = {
  "a family": family,
  "a tangled Lagrangian": (random) => randomSystem(random, 1 + random.below(7)),
  "a chain with constraints": (random, { method }) =>
    linkedChain(1 + random.below(method === "radau" ? 3 : 25), () => random.between(-0.9, 0.9)),
};

for (const [kind, make] of Object.entries(KINDS)) {
  soak(`${kind} gives the interpreter's bits`, { quick: 12, long: 400 }, (random, seed) => {
    // Every other case goes to the series, which has the most to pair.
    const solver =
      seed % 2 === 0 ? { tolerance: random.pick([1e-15, 1e-9, 1e-6]) } : solverFor(seed >> 1, 0.02);
    const scenario = shown({ ...make(random, solver), duration: 1.5, solver });
    const [compiled, interpreted] = [engine, interpreter].map((own) => own.run(scenario, { samples: 50 }));
    assert.ok(compiled.steps > 0);
    assert.deepEqual(compiled, interpreted);
  });
}
