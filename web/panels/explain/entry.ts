import { untracked, useSignalEffect } from "@preact/signals";
import { usePlayer } from "../../player/context.tsx";
import { useOpenPanel } from "../open-panel.ts";
import { EXPLAIN } from "./topics.ts";

/** A scenario that comes with a topic opens on the Explain tab. */
export function useExplainedScenario(): void {
  const { doc, view } = usePlayer();
  const panel = useOpenPanel();
  useSignalEffect(() => {
    doc.generation.value;
    if (untracked(() => view.get(EXPLAIN))) panel.value = "explain";
  });
}
