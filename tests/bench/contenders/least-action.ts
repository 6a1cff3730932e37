import { load } from "least-action";
import { type Contender, runsOf } from "../contender.ts";
import { settle, timed } from "../timing.ts";

export const leastAction: Contender = {
  name: "Least Action",
  async measure(workload) {
    const { scenario, state, section } = workload;
    const { cold, warm } = runsOf(workload);
    const events = section ? [{ when: section, direction: "up" }] : [];
    const text = JSON.stringify({ ...scenario, events });
    const run = (engine) =>
      timed(() => engine.run(text, { times: [0, scenario.duration], columns: [...state, "energy"] }));
    let engine = await load();
    const coldSeconds = [];
    // A new engine has no model and no kernel. Its own code is loaded already, as heyoka's libraries are.
    for (let i = 0; i < cold; i++) {
      engine = await load({ wasm: engine.wasm });
      coldSeconds.push(run(engine).seconds);
      await settle();
    }
    const runs = Array.from({ length: warm }, () => run(engine));
    const { columns, steps, stopped, events: crossings } = runs[0].result;
    if (stopped) throw new Error(stopped);
    return {
      setup: "Taylor, 1e-15",
      coldSeconds,
      seconds: runs.map(({ seconds }) => seconds),
      steps,
      crossings: crossings.length,
      energyError: Math.abs(columns.energy[1] / columns.energy[0] - 1),
      finalState: state.map((name) => columns[name][1]),
    };
  },
};
