import type { LoadComponent } from "../ui/lazy.tsx";

export interface Panel {
  id: string;
  title: string;
  /** Its default export takes no props, and gets the store from `usePlayer()`. */
  load: LoadComponent;
  /** Asks for a wider column. */
  wide?: boolean;
}

/** The tabs beside the stage, in order. A new panel is a folder here and a line below. */
export const PANELS: Panel[] = [
  { id: "values", title: "Values", load: () => import("./values/values-panel.tsx") },
  { id: "editor", title: "Edit", wide: true, load: () => import("./editor/editor-panel.tsx") },
  { id: "solver", title: "Solver", load: () => import("./solver/solver-panel.tsx") },
  { id: "equations", title: "Equations", load: () => import("./equations/equations-panel.tsx"), wide: true },
  { id: "explain", title: "Explain", wide: true, load: () => import("./explain/explain-panel.tsx") },
  { id: "analysis", title: "Analyse", load: () => import("./analyse/analyse-panel.tsx") },
  { id: "data", title: "Data", wide: true, load: () => import("./data/data-panel.tsx") },
  { id: "about", title: "About", load: () => import("./about/about-panel.tsx") },
];
