import { computed, type ReadonlySignal, useSignal } from "@preact/signals";
import { useLayoutEffect, useMemo } from "preact/hooks";
import { usePlayer } from "../../../player/context.tsx";
import type { Player } from "../../../store/player.ts";
import type { Drawing } from "../../../ui/chart/canvas-chart.ts";
import { Chart } from "../../../ui/chart/chart.tsx";
import type { Figure } from "../../../ui/chart/figure.ts";
import { pixelX, pixelY } from "../../../ui/chart/frame.ts";
import { Handles } from "./handles.tsx";
import { colorsOf, shownAs } from "./looks.ts";
import type { Study } from "./study.ts";

/** The plot goes this far past the end, or past the first focus. */
const BEYOND = 1.12;
/** Of the curves' height, above and below them: room to drag in. */
const ROOM = 0.22;

function rangeOf(values: number[]): [number, number] | undefined {
  const finite = values.filter(Number.isFinite);
  const [low, high] = [Math.min(...finite), Math.max(...finite)];
  const room = ROOM * (high - low || Math.abs(high) || 1);
  return [low - room, high + room];
}

function createFigure(player: Player, study: Study): ReadonlySignal<Figure> {
  const { paths, coordinate, trial } = study;
  const until = computed(() =>
    Math.min(BEYOND * Math.max(study.path.value.end, paths.foci[0] ?? 0), paths.longest),
  );
  const whole = computed(() => paths.trial({ end: until.value }).curves);
  let last: { of: string; range?: [number, number] } = { of: "" };

  return computed(() => {
    const name = coordinate.value;
    const { label, factor } = shownAs(player, name);
    const colors = colorsOf(player, name);
    const { curves, size, end } = trial.value;
    const shown = (values: Float64Array = new Float64Array()) => values.map((value) => factor * value);
    const [later, tried] = [shown(whole.value.truth[name]), shown(curves.trial[name])];
    // The axis keeps still under the hand, and while the path relaxes or has just done so.
    const of = `${label} ${until.value}`;
    const still = study.grip.value || study.relaxing.value || size === 0;
    if (!still || last.of !== of) last = { of, range: rangeOf([...later, ...tried]) };
    return {
      x: {
        label: shownAs(player, "t").label,
        range: [-0.02 * until.value, Math.max(until.value, 1.02 * end)],
      },
      y: { label, range: last.range },
      series: [
        { name: "Later", x: whole.value.t, y: later, color: colors.truth, faint: true, dash: [2, 4] },
        { name: "Trial path", x: curves.t, y: tried, color: colors.trial, size: 2.4 },
        { name: "True path", x: curves.t, y: shown(curves.truth[name]), color: colors.truth, size: 2.4 },
      ],
      marks: paths.foci.map((x, i) => ({ x, label: i === 0 ? "focus" : undefined })),
      palette: colors.palette,
    };
  });
}

type Drawn = ReadonlySignal<Drawing | null>;

/** The points of the trial path and of the true one, in pixels. */
function curvesIn({ figure, frame }: Drawing) {
  const [, tried, truth] = figure.series.map(({ x, y }) =>
    Array.from(x, (t, i) => [pixelX(frame, t), pixelY(frame, y[i] as number)] as const),
  );
  return { tried: tried ?? [], truth: truth ?? [] };
}

/** The two systems' places at the time on screen. */
function Riders({ drawing, study }: { drawing: Drawing; study: Study }) {
  const { clock } = usePlayer();
  const { tried, truth } = useMemo(() => curvesIn(drawing), [drawing]);
  const { end } = study.trial.value;
  const dots = useMemo(
    () =>
      [tried, truth].map((points) =>
        computed(() => {
          const point = points[Math.round((clock.time.value / end) * (points.length - 1))];
          return point && !Number.isNaN(point[1]) ? `M${point}h0` : "";
        }),
      ),
    [tried, truth, end, clock],
  );
  return (
    <>
      {dots.map((d, i) => (
        <path key={i} class="action-rider" d={d} stroke={drawing.figure.series[i + 1]?.color} />
      ))}
    </>
  );
}

function Shading({ drawing, study }: { drawing: Drawn; study: Study }) {
  if (!drawing.value) return null;
  const { tried, truth } = curvesIn(drawing.value);
  const outline = [...tried, ...truth.toReversed()];
  return (
    <svg class="action-overlay" aria-hidden="true">
      {!outline.flat().some(Number.isNaN) && (
        <polygon points={outline.join(" ")} fill={drawing.value.figure.series[1]?.color} opacity="0.13" />
      )}
      <Riders drawing={drawing.value} study={study} />
      <path class="action-ends" d={`M${truth[0]}h0M${truth.at(-1)}h0`} />
    </svg>
  );
}

/** Hands a chart's drawing to what lies outside it, as an image may hold no controls. */
function Relay({ drawing, onDrawn }: { drawing: Drawn; onDrawn(drawing: Drawn): void }) {
  useLayoutEffect(() => onDrawn(drawing), [drawing]);
  return null;
}

/** One coordinate against time, on the true path and on the trial one, with the handles. */
export function PathPlot({ study }: { study: Study }) {
  const player = usePlayer();
  const figure = useMemo(() => createFigure(player, study), [player, study]);
  const drawn = useSignal<Drawn | null>(null);
  const relay = (drawing: Drawn) => {
    drawn.value = drawing;
  };
  return (
    <div class="action-paths">
      <Chart
        figure={figure}
        label={`${study.coordinate.value} against time, on the true path and the trial path`}
        overlay={(drawing) => (
          <>
            <Shading drawing={drawing} study={study} />
            <Relay drawing={drawing} onDrawn={relay} />
          </>
        )}
      />
      {drawn.value && <Handles drawing={drawn.value} study={study} />}
    </div>
  );
}
