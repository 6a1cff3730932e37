// How time and memory grow with a model that is sparse.
import { load } from "least-action";
import { beads, column, linkedChain } from "../engine/large-models.ts";
import { named } from "../trust/random.ts";
import { rounded, settle, timed } from "./timing.ts";

const { wasm } = await load();

/** Each time is the best of 3. The first frame is on a new engine, and the run on a warm one. */
async function measure(scenario, duration) {
  const text = JSON.stringify({ ...scenario, duration });
  const best = { frame: Infinity, run: Infinity, steps: 0, bytes: 0 };
  for (let i = 0; i < 3; i++) {
    const engine = await load({ wasm });
    best.frame = Math.min(best.frame, timed(() => engine.open(text).advance(1 / 60)).seconds);
    const run = () => timed(() => engine.run(text, { samples: 2, columns: ["energy"] }));
    run();
    await settle();
    const { result, seconds } = run();
    if (result.stopped) throw new Error(result.stopped);
    best.run = Math.min(best.run, seconds);
    best.steps = result.steps;
    best.bytes = engine.memory().reserved;
  }
  return {
    "first frame (ms)": rounded(1000 * best.frame),
    "µs a step": rounded((1e6 * best.run) / best.steps),
    "times real time": rounded(duration / best.run),
    MB: rounded(best.bytes / 2 ** 20),
  };
}

const wave = (count, coupling) => ({
  model: beads(count, coupling),
  initial: named(count, (i) => [`y${i}`, Math.sin((3 * Math.PI * (i + 1)) / (count + 1))]),
});

const rows = {};
const family = {
  model: {
    coordinates: ["y[1..N]"],
    parameters: { N: 500 },
    definitions: { "y[0]": 0, "y[N+1]": 0 },
    lagrangian: "sum(y[i]'^2/2, i=1..N) - sum((y[i+1] - y[i])^2/2, i=0..N)",
  },
  initial: { "y[i=1..N]": "sin(3 pi i/(N + 1))" },
};
rows["500 beads, as a family"] = await measure(family, 200);
rows["1000 beads"] = await measure(wave(1000, 0), 200);
rows["1000 beads, tridiagonal inertia"] = await measure(wave(1000, 0.25), 200);
rows["Cartesian chain of 500 links"] = await measure(
  linkedChain(500, () => 0.5),
  3,
);
rows["column of 30 masses"] = await measure(column(30, 0.1), 2);
console.table(rows);
