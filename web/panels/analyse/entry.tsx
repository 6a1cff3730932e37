import "./entry.css";
import { untracked, useComputed, useSignalEffect } from "@preact/signals";
import { usePlayer } from "../../player/context.tsx";
import { Lazy } from "../../ui/lazy.tsx";
import { useOpenPanel } from "../open-panel.ts";
import { ANALYSIS } from "./setting.ts";

const loadFigure = () => import("./figure/lab-figure.tsx");

/** The figure beside the stage, while the view names an analysis. A scenario that comes with one opens on its tab. */
export function AnalysisCard({ elsewhere }: { elsewhere: boolean }) {
  const { doc, view } = usePlayer();
  const panel = useOpenPanel();
  // The editor needs the room, and would start the work afresh at every key.
  const shown = useComputed(() => view.get(ANALYSIS).kind !== undefined && panel.value !== "editor");
  useSignalEffect(() => {
    doc.generation.value;
    if (untracked(() => view.get(ANALYSIS).kind)) panel.value = "analysis";
  });
  if (!shown.value || elsewhere) return null;
  return (
    <section class="lab card" aria-label="Analysis">
      <Lazy load={loadFigure} />
    </section>
  );
}
