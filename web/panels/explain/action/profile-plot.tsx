import { computed, type ReadonlySignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { Trial } from "../../../../src/package/action-types.ts";
import { usePlayer } from "../../../player/context.tsx";
import type { Player } from "../../../store/player.ts";
import type { Drawing } from "../../../ui/chart/canvas-chart.ts";
import { Chart } from "../../../ui/chart/chart.tsx";
import type { Figure } from "../../../ui/chart/figure.ts";
import { pixelX, pixelY } from "../../../ui/chart/frame.ts";
import { colorsOf } from "./looks.ts";
import type { Path, Study } from "./study.ts";

const POINTS_EACH_WAY = 16;
/** In sizes of the trial path's deviation. */
const REACH = 1.4;
/** A deviation that has shrunk to this share of the axis has no shape worth showing. */
const GONE = 0.01;
const PERCENT = 100;

const SHARES = Array.from({ length: 2 * POINTS_EACH_WAY + 1 }, (_, i) => i / POINTS_EACH_WAY - 1);

function createFigure(player: Player, study: Study): ReadonlySignal<Figure | null> {
  const { paths } = study;
  const profileOf = ({ end, offsets, size }: Trial, reach: number) =>
    paths.profile(
      { end, offsets },
      SHARES.map((share) => (share * reach) / size),
    );
  const hasShape = ({ size, excess }: Trial) => size > 0 && !Number.isNaN(excess);
  // The axes are those of the last path that was off the true one, so that a relaxing path slides down them.
  let shape: Path["offsets"] | undefined;
  const axes = computed(() => {
    const { end } = study.path.value;
    const own = study.relaxing.peek() ? paths.trial(study.path.value) : study.trial.peek();
    if (hasShape(own)) shape = own.offsets;
    const trial = hasShape(own) ? own : paths.trial(shape ? { end, offsets: shape } : paths.example(end));
    if (!hasShape(trial)) return null;
    const reach = REACH * trial.size;
    return { trial, reach, excesses: profileOf(trial, reach) };
  });

  return computed(() => {
    if (!axes.value) return null;
    const { reach, excesses } = axes.value;
    const now = study.trial.value;
    const isOwn = study.relaxing.value && hasShape(now) && now.size > GONE * reach;
    const finite = excesses.filter(Number.isFinite);
    const [low, high] = [Math.min(...finite), Math.max(...finite)];
    const x = SHARES.map((share) => PERCENT * share * reach);
    const { palette, trial } = colorsOf(player);
    return {
      x: { label: "Size of the deviation (%)", range: [-PERCENT * reach, PERCENT * reach] },
      y: { label: "ΔS", range: [low - 0.12 * (high - low), high + 0.12 * (high - low)] },
      series: [{ name: "ΔS", x, y: isOwn ? profileOf(now, reach) : excesses, color: trial, size: 2 }],
      palette,
    };
  });
}

function Dots({ drawing, study }: { drawing: ReadonlySignal<Drawing | null>; study: Study }) {
  const colors = colorsOf(usePlayer(), study.coordinate.value);
  if (!drawing.value) return null;
  const { frame } = drawing.value;
  const { size, excess } = study.trial.value;
  const dot = (x: number, y: number) => `M${pixelX(frame, PERCENT * x)},${pixelY(frame, y)}h0`;
  return (
    <svg class="action-overlay" aria-hidden="true">
      {!Number.isNaN(excess) && <path class="action-dot" d={dot(size, excess)} stroke={colors.trial} />}
      <path class="action-dot" d={dot(0, 0)} stroke={colors.truth} />
    </svg>
  );
}

/** The action of the trial path's family: the same deviation, at every size and either way. */
export function ProfilePlot({ study }: { study: Study }) {
  const player = usePlayer();
  const figure = useMemo(() => createFigure(player, study), [player, study]);
  return (
    <div class="action-profile">
      <Chart
        figure={figure}
        label="The action less the true path's, against the size of the deviation"
        overlay={(drawing) => <Dots drawing={drawing} study={study} />}
      />
    </div>
  );
}
