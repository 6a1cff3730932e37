import { computed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { FitResult } from "../../../src/package/analysis-types.ts";
import { ExportFigureButton } from "../../export/figure-button.tsx";
import { usePlayer } from "../../player/context.tsx";
import { rowsToDraw } from "../../player/measured/thinning.ts";
import { unitOf } from "../../player/measured/units.ts";
import { ANGLES, shownUnit } from "../../store/angles.ts";
import { colorOf } from "../../store/appearance.ts";
import { EMBED, isHidden } from "../../store/embed.ts";
import { Chart } from "../../ui/chart/chart.tsx";
import type { Figure } from "../../ui/chart/figure.ts";
import { formatNumber } from "../../ui/numbers.ts";
import { Subscripted } from "../../ui/subscripted.tsx";
import { symbolText, unitText } from "../../ui/symbols.ts";
import { counted } from "./edits.ts";
import type { Asked } from "./fitting.ts";

const ALWAYS = { from: Number.NEGATIVE_INFINITY, to: Number.POSITIVE_INFINITY };

function scatterOf(residuals: Float64Array) {
  let [count, squares] = [0, 0];
  for (let row = 0; row < residuals.length; row++) {
    const residual = residuals[row] as number;
    if (Number.isNaN(residual)) continue;
    count++;
    squares += residual ** 2;
  }
  return { count, rms: Math.sqrt(squares / count) };
}

interface PlotProps {
  formula: string;
  times: Float64Array;
  residuals: Float64Array;
}

function ResidualPlot({ formula, times, residuals }: PlotProps) {
  const player = usePlayer();
  const { run, view, appearance } = player;
  const quantity = run.quantity(formula);
  const { unit, factor } = shownUnit({ ...quantity, unit: unitOf(player, formula) }, view.get(ANGLES));
  const title = `Residuals of ${symbolText(quantity)}`;
  const { count, rms } = useMemo(() => scatterOf(residuals), [residuals]);

  const figure = useMemo(() => {
    const rows = rowsToDraw(times, residuals, ALWAYS);
    const x = rows.map((row) => times[row] as number);
    const y = rows.map((row) => factor * (residuals[row] as number));
    return computed((): Figure => {
      const palette = appearance.palette.value;
      return {
        x: { label: "t (s)" },
        y: { label: unit ? `residual (${unitText(unit)})` : "residual" },
        series: [
          { name: "", color: palette.ink, size: 1, x: [Math.min(...x), Math.max(...x)], y: [0, 0] },
          { name: "", color: colorOf(palette, 0), points: true, size: rows.length > 300 ? 2 : 3.5, x, y },
        ],
        palette,
      };
    });
  }, [times, residuals, unit, factor, appearance]);

  return (
    <figure class="data-residuals">
      <figcaption class="data-row">
        <Subscripted text={title} />
        <span class="data-hint data-end">
          rms {formatNumber(factor * rms, 2)} {unitText(unit)}, {counted(count)} readings
        </span>
        {!isHidden(view.get(EMBED), "export") && <ExportFigureButton title={title} figure={figure} />}
      </figcaption>
      <Chart figure={figure} label={`${title} against time: each reading less the fitted model`} />
    </figure>
  );
}

/** A plot for each matched column, as their units may differ. */
export function Residuals({ asked: { data, columns }, result }: { asked: Asked; result: FitResult }) {
  return (
    <>
      {result.residuals.map((residuals, i) => (
        <ResidualPlot
          key={i}
          formula={data.match[columns[i] ?? 0] ?? ""}
          times={result.times}
          residuals={residuals}
        />
      ))}
    </>
  );
}
