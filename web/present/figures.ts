import { ANALYSIS } from "../panels/analyse/setting.ts";
import { EXPLAIN, TOPICS } from "../panels/explain/topics.ts";
import { useOpenPanel } from "../panels/open-panel.ts";
import { usePlayer } from "../player/context.tsx";
import { EMBED, isHidden } from "../store/embed.ts";
import type { LoadComponent } from "../ui/lazy.tsx";

/** What can stand beside the stage. The plots have no `load`. */
export interface SideFigure {
  id: string;
  title: string;
  /** The tab that shows it on the page. */
  panel: string;
  load?: LoadComponent;
}

const PLOTS: SideFigure = { id: "plots", title: "Plots", panel: "values" };
const LAB: SideFigure = {
  id: "analysis",
  title: "Analysis",
  panel: "analysis",
  load: () => import("../panels/analyse/figure/lab-figure.tsx"),
};

/** The figure beside the stage follows the page's open tab, so that both show the same. */
export function useSideFigures() {
  const { view } = usePlayer();
  const panel = useOpenPanel();
  const topics = TOPICS.map((topic) => ({ ...topic, panel: "explain" }));
  const all = [PLOTS, ...topics, ...(view.get(ANALYSIS).kind ? [LAB] : [])].filter(
    (figure) => !isHidden(view.get(EMBED), figure.panel),
  );
  const ofTab = all.filter((figure) => figure.panel === panel.value);
  return {
    all,
    shown: ofTab.find(({ id }) => id === view.get(EXPLAIN)) ?? ofTab[0] ?? PLOTS,
    show(figure: SideFigure) {
      panel.value = figure.panel;
      view.set(EXPLAIN, figure.panel === "explain" ? figure.id : undefined);
    },
  };
}
