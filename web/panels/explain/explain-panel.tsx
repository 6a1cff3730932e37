import "./explain-panel.css";
import { usePlayer } from "../../player/context.tsx";
import { Lazy } from "../../ui/lazy.tsx";
import { Segments } from "../../ui/segments.tsx";
import { useOpenPanel } from "../open-panel.ts";
import { EXPLAIN, TOPICS } from "./topics.ts";

export default function ExplainPanel() {
  const { view } = usePlayer();
  const isOpen = useOpenPanel().value === "explain";
  const topic = TOPICS.find(({ id }) => id === view.get(EXPLAIN)) ?? TOPICS[0];
  if (!topic) return null;
  return (
    <div class="explain">
      <Segments
        label="Topic"
        names={TOPICS.map(({ title }) => title)}
        chosen={topic.title}
        onChoose={(chosen) => view.set(EXPLAIN, TOPICS.find(({ title }) => title === chosen)?.id)}
      />
      {isOpen && <Lazy key={topic.id} load={topic.load} />}
    </div>
  );
}
