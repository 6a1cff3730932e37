import { untracked, useSignalEffect } from "@preact/signals";
import { usePlayer } from "../../player/context.tsx";
import { useOpenPanel } from "../open-panel.ts";
import { EQUATIONS } from "./setting.ts";

/** A scenario that names a view of its equations opens on that tab. */
export function useScenarioOfEquations(): void {
  const { doc, view } = usePlayer();
  const panel = useOpenPanel();
  useSignalEffect(() => {
    doc.generation.value;
    if (untracked(() => view.get(EQUATIONS))) panel.value = "equations";
  });
}
