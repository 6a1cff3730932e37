import { load } from "least-action";
import { coldRunsOf, type Waiting } from "../contender.ts";
import { settle, timed } from "../timing.ts";
import type { Workload } from "../workloads.ts";

export async function prepareLeastAction(workload: Workload): Promise<Waiting> {
  const { scenario, state, section } = workload;
  const events = section ? [{ when: section, direction: "up" }] : [];
  const text = JSON.stringify({ ...scenario, events });
  let engine = await load();
  const run = () =>
    timed(() => engine.run(text, { times: [0, scenario.duration], columns: [...state, "energy"] }));
  const coldSeconds = [];
  // A new engine has no model and no kernel. Its own code is loaded already, as heyoka's libraries are.
  for (let i = 0; i < coldRunsOf(workload); i++) {
    engine = await load({ wasm: engine.wasm });
    coldSeconds.push(run().seconds);
    await settle();
  }
  const { columns, steps, stopped, events: crossings } = run().result;
  if (stopped) throw new Error(stopped);
  const result = {
    setup: "Taylor, 1e-15",
    coldSeconds,
    steps,
    crossings: crossings.length,
    energyError: Math.abs(columns.energy[1] / columns.energy[0] - 1),
    finalState: state.map((name) => columns[name][1]),
  };
  return { result, rerun: () => run().seconds };
}
