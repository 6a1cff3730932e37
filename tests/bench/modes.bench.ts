// The cost of `modes` beside that of a run of 10 s. Both begin from text on a new engine; the best of 3.
import { load } from "least-action";
import { beads, linkedChain } from "../engine/large-models.ts";
import { rounded, timed } from "./timing.ts";
import { chain, WORKLOADS } from "./workloads.ts";

const MODELS = {
  "chain of 20 angles": chain(20, 0.3),
  "chain of 100 angles": chain(100, 0.3),
  "Cartesian chain of 50 links": linkedChain(50, () => 0.5),
  "lattice of 64 masses": WORKLOADS.find(({ name }) => name === "lattice").scenario,
  "100 beads": { model: beads(100), initial: { y50: 1 } },
};

const { wasm } = await load();
async function best(work) {
  let least = Infinity;
  for (let i = 0; i < 3; i++) {
    const engine = await load({ wasm });
    least = Math.min(least, timed(() => work(engine)).seconds);
  }
  return least;
}

const rows = {};
for (const [name, scenario] of Object.entries(MODELS)) {
  const text = JSON.stringify({ ...scenario, duration: 10 });
  const [run, modes] = [await best((engine) => engine.run(text)), await best((engine) => engine.modes(text))];
  rows[name] = {
    "run (ms)": rounded(1000 * run),
    "modes (ms)": rounded(1000 * modes),
    runs: rounded(modes / run, 2),
  };
}
console.table(rows);
