// Collisions against real time. The last row lists the 36 pairs of dominoes that never meet, beside the 9 that do.
import { load } from "least-action";
import { rounded, settle, timed } from "./timing.ts";

const presets = (await load()).presets();
const dominoes = presets["gallery/dominoes"];
const [onFloor, between] = dominoes.model.collisions;
const everyPair = { ...between, for: "i=1..N, j=i+1..N", between: ["domino[i]", "domino[j]"] };
const SCENARIOS = {
  "break of 16 balls": presets["gallery/billiard-break"],
  "ten dominoes": dominoes,
  "ten dominoes, every pair listed": {
    ...dominoes,
    model: { ...dominoes.model, collisions: [onFloor, everyPair] },
  },
};

const rows = {};
for (const [name, scenario] of Object.entries(SCENARIOS)) {
  const engine = await load();
  const run = () => timed(() => engine.run(scenario, { samples: 2, columns: ["energy"] }));
  const { result, seconds: first } = run();
  if (result.stopped) throw new Error(result.stopped);
  await settle();
  const warm = Math.min(...[1, 2, 3].map(() => run().seconds));
  rows[name] = {
    steps: result.steps,
    events: result.events.length,
    "times real time, from text": rounded(result.end / first),
    warm: rounded(result.end / warm),
    "engine memory (MB)": rounded(engine.memory().reserved / 2 ** 20),
  };
}
console.table(rows);
