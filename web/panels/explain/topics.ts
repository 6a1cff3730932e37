import { textOf, type ViewSetting } from "../../store/view.ts";
import type { LoadComponent } from "../../ui/lazy.tsx";

export interface Topic {
  id: string;
  title: string;
  /** Its default export takes no props. It is mounted only while it can be seen. */
  load: LoadComponent;
}

/** What the Explain tab offers, in order. A new topic is a folder here and a line below. */
export const TOPICS: Topic[] = [
  { id: "forces", title: "Forces", load: () => import("./forces/index.tsx") },
  { id: "potential", title: "Potential", load: () => import("./potential/potential-topic.tsx") },
  { id: "action", title: "Least action", load: () => import("./action/index.tsx") },
];

/** The id of the chosen topic. */
export const EXPLAIN: ViewSetting<string | undefined> = {
  key: "explain",
  read: (raw) => TOPICS.find(({ id }) => id === textOf(raw))?.id,
};
