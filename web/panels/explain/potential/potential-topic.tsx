import "../../analyse/figure/lab-figure.css";
import "./potential-topic.css";
import { computed, useComputed } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { ScenarioError } from "../../../../src/package/errors.ts";
import { ExportFigureButton } from "../../../export/figure-button.tsx";
import { usePlayer } from "../../../player/context.tsx";
import { EMBED, isHidden } from "../../../store/embed.ts";
import { Subscripted } from "../../../ui/subscripted.tsx";
import type { Picker } from "../../analyse/analysis.ts";
import { FigureKey } from "../../analyse/figure/figure-key.tsx";
import { PickableChart } from "../../analyse/figure/pickable-chart.tsx";
import { figuresOf, remarksOn } from "./figures.ts";
import { createLandscape, type Landscape } from "./landscape.ts";
import type { LiveFigure } from "./parts.ts";

/** Odd, so that the arrow keys pass through the middle. */
const KEY_STEPS = 41;

function sentenceOf(error: Error): string {
  const reason = error instanceof ScenarioError ? error.reason : error.message;
  return `${reason.charAt(0).toUpperCase()}${reason.slice(1).replace(/\.$/, "")}.`;
}

function FigureCard({ live, landscape }: { live: LiveFigure; landscape: Landscape }) {
  const { view } = usePlayer();
  const figure = useMemo(
    () => computed(() => live.draw(landscape.now.value, landscape.orbit.value)),
    [live, landscape],
  );
  const plain = figure.peek();
  const picker: Picker = {
    action: "start the motion",
    steps: [KEY_STEPS, Number.isNaN(live.startFor([0, 0]).at[1]) ? 0 : KEY_STEPS],
    targetAt(point) {
      const { start, ...target } = live.startFor(point);
      return { ...target, play: () => landscape.startAt(start) };
    },
  };
  return (
    <section
      class={plain.map ? "potential-figure potential-map" : "potential-figure"}
      aria-label={live.title}
    >
      <header>
        <h2>{live.title}</h2>
        <FigureKey figure={plain} />
        {!isHidden(view.get(EMBED), "export") && <ExportFigureButton title={live.title} figure={figure} />}
      </header>
      <PickableChart report={{ figure: plain, picker }} figure={figure} title={live.title} />
    </section>
  );
}

export default function PotentialTopic() {
  const player = usePlayer();
  const landscape = useMemo(() => createLandscape(player), [player]);
  useLayoutEffect(() => landscape.dispose, [landscape]);
  const found = landscape.found.value;
  const figures = useComputed(() => {
    const result = landscape.found.value;
    return result && !(result instanceof Error) ? figuresOf(result, player) : [];
  }).value;

  if (!found) return <p class="potential-remarks">Finding the potential…</p>;
  if (found instanceof Error) return <p role="status">{sentenceOf(found)}</p>;
  return (
    <div class="potential">
      {figures.map((live) => (
        <FigureCard key={live.title} live={live} landscape={landscape} />
      ))}
      <p class="potential-remarks">
        <Subscripted text={remarksOn(found, player)} />
      </p>
    </div>
  );
}
