import { usePlayer } from "../../player/context.tsx";
import { figureOf } from "../../player/plots/plot-figure.ts";
import { usePlotStore } from "../../player/plots/plots.tsx";
import { samplePlot } from "../plot.ts";
import { lastToEnd, notesOn, withTake } from "../take.ts";
import type { Task } from "../task.ts";
import { Choice, useFields } from "./fields.tsx";
import { FigureForm } from "./figure-form.tsx";

export function PlotForm() {
  const player = usePlayer();
  const store = usePlotStore();
  const layouts = store.layouts.value;
  const chosen = useFields("plot")("Plot", 0);
  const index = Math.min(Number(chosen.text), layouts.length - 1);
  const layout = layouts[index];
  if (!layout) return <p>This scenario has no plots. Add one below the stage.</p>;
  const samples = store.samples.value;
  const measured = player.measured.value;
  const span = player.clock.shown.value;
  const complete = (task: Task) =>
    withTake(player, async (take) => ({
      figure: await samplePlot(take, layout, span, task, measured),
      notes: notesOn(take.motion, span.to, lastToEnd(take)),
    }));
  return (
    <FigureForm
      title={layout.title}
      figure={samples && figureOf(layout, samples, store.keptSamples.value, measured)}
      complete={complete}
    >
      <Choice
        field={{ ...chosen, text: String(index) }}
        choices={layouts.map(({ title }, i) => [String(i), title])}
      />
    </FigureForm>
  );
}
