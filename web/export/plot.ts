import type { Motion } from "../../src/package/types.ts";
import { figureOf, type KeptSamples } from "../player/plots/plot-figure.ts";
import type { PlotLayout } from "../player/plots/plot-layout.ts";
import { type Samples, Sampling } from "../player/plots/sampling.ts";
import type { Measured } from "../store/player.ts";
import type { Figure } from "../ui/chart/figure.ts";
import { compute, type Take } from "./take.ts";
import type { Task } from "./task.ts";
import type { Span } from "./times.ts";

const ROWS = { least: 2000, most: 20_000 };

/** One of the page's plots over the whole span, however much of it the page has computed. */
export async function samplePlot(
  take: Take,
  layout: PlotLayout,
  span: Span,
  task: Task,
  measured?: Measured,
): Promise<Figure> {
  const columns = [...new Set(layout.curves.flatMap(({ x, y }) => [x.column, y.column]))];
  async function samplesOf(motion: Motion): Promise<Samples> {
    await compute(motion, span.to, task);
    const sampling = new Sampling(motion, { columns, ...span, ...ROWS });
    while (!sampling.advance(task.slice)) await task.report("Sampling", 1);
    return sampling.samples();
  }
  const kept: KeptSamples[] = [];
  for (const { look, motion } of take.kept ?? []) kept.push({ look, samples: await samplesOf(motion) });
  return figureOf(layout, await samplesOf(take.motion), kept, measured);
}
