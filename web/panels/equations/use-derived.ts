import { useSignal, useSignalEffect } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Scenario } from "../../../src/package/types.ts";
import { usePlayer } from "../../player/context.tsx";
import { asError } from "../../store/errors.ts";
import { stableComputed } from "../../store/stable.ts";
import { useOpenPanel } from "../open-panel.ts";

/**
 * The last result that `derive` could give, and why there is no newer one. It follows the signals that `derive`
 * reads, and is idle behind another tab.
 */
export function useDerived<T>(derive: (scenario: Scenario) => T) {
  const { run } = usePlayer();
  const panel = useOpenPanel();
  const result = useSignal<{ derived?: T | undefined; error?: Error }>({});
  // Dragging the start changes no equation, but a parameter may change a model's structure.
  const system = useMemo(
    () =>
      stableComputed(() => [
        run.physics.value.model,
        run.physics.value.parameters ?? {},
        run.physics.value.events ?? [],
      ]),
    [run],
  );
  useSignalEffect(() => {
    if (panel.value !== "equations") return;
    for (const cause of [system, run.error]) cause.value;
    try {
      result.value = { derived: derive(run.physics.peek()) };
    } catch (thrown) {
      result.value = {
        derived: run.motion.peek() ? result.peek().derived : undefined,
        error: asError(thrown),
      };
    }
  });
  return result.value;
}
