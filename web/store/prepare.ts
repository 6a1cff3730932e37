import type { CoreEngine } from "../../src/package/engine-core.ts";
import type { ScenarioInput } from "../../src/package/types.ts";

/** Builds a scenario's model between frames, so that reading it then does not hold up the page. */
export async function prepared<T extends ScenarioInput>(engine: CoreEngine, scenario: T): Promise<T> {
  try {
    (await engine.openWithPauses(scenario)).dispose();
  } catch {
    // Whoever reads it next hears why.
  }
  return scenario;
}
