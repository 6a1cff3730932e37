// The presets with friction against real time. The woodpecker, with some ten events a peck, is the hard one.
import { load } from "least-action";
import { rounded, settle, timed } from "./timing.ts";

const DURATIONS = { woodpecker: 10, "tippe-top": 4, ladder: 7.8, "stick-slip-belt": 1000 };
const engine = await load();

const rows = {};
for (const [name, duration] of Object.entries(DURATIONS)) {
  const scenario = { ...engine.presets()[`gallery/${name}`], duration };
  const run = () => timed(() => engine.run(scenario, { samples: 2, columns: ["energy"] }));
  const { result } = run();
  if (result.stopped) throw new Error(result.stopped);
  await settle();
  const seconds = Math.min(...[1, 2, 3].map(() => run().seconds));
  rows[name] = {
    steps: result.steps,
    events: result.events.length,
    "times real time": rounded(result.end / seconds),
  };
}
console.table(rows);
