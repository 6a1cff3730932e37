import "./plot.css";
import { computed, useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import { Button } from "../../ui/button.tsx";
import { Chart } from "../../ui/chart/chart.tsx";
import { ErrorText } from "../../ui/error-text.tsx";
import { Notice } from "../../ui/notice.tsx";
import { Subscripted } from "../../ui/subscripted.tsx";
import { usePlayer } from "../context.tsx";
import { Cursor } from "./cursor.tsx";
import { Legend } from "./legend.tsx";
import { figureOf } from "./plot-figure.ts";
import type { PlotLayout } from "./plot-layout.ts";
import type { PlotStore } from "./plot-store.ts";
import { PlotTable } from "./plot-table.tsx";

const TABLE = "M4.5 5.5h15v13h-15zM4.5 10h15M4.5 14.2h15M10 10v8.5";
const CURVE = "M4.5 5v14h15M8 14c2-9 4-7 5.5-3s3.5 2 5.5-3";

interface PlotProps {
  store: PlotStore;
  layout: PlotLayout;
  /** Buttons beside the title. */
  tools?: ComponentChildren;
  /** Below the chart. */
  children?: ComponentChildren;
}

export function Plot({ store, layout, tools, children }: PlotProps) {
  const { measured } = usePlayer();
  const asTable = useSignal(false);
  const { figure, allZero } = useMemo(() => {
    const figure = computed(
      () =>
        store.samples.value && figureOf(layout, store.samples.value, store.keptSamples.value, measured.value),
    );
    const sampled = () => layout.curves.every(({ y }) => store.samples.value?.columns.get(y.column)?.length);
    return {
      figure,
      allZero: computed(() => sampled() && figure.value?.series.every(({ y }) => y.length === 0)),
    };
  }, [store, layout, measured]);
  const errors = store.errors.value;
  const error = layout.curves.map(({ x, y }) => errors.get(y.column) ?? errors.get(x.column)).find(Boolean);
  const { title, xLabel, yLabel } = layout;
  return (
    <figure class="plot card" aria-label={title}>
      <figcaption>
        <h2>
          <Subscripted text={title} />
        </h2>
        <div class="plot-tools">
          <Button
            kind="quiet"
            icon={asTable.value ? CURVE : TABLE}
            label={`Show ${title} as a ${asTable.value ? "chart" : "table"}`}
            onClick={() => {
              asTable.value = !asTable.value;
            }}
          />
          {tools}
        </div>
        {!error && <Legend store={store} layout={layout} figure={figure} />}
      </figcaption>
      <div class="plot-body">
        {error ? (
          <Notice kind="error" title="This cannot be plotted.">
            <ErrorText error={error} place="" />
          </Notice>
        ) : asTable.value ? (
          <PlotTable store={store} layout={layout} />
        ) : (
          <>
            <Chart
              figure={figure}
              label={`Plot of ${yLabel} against ${xLabel}`}
              overlay={(drawing) => <Cursor store={store} layout={layout} drawing={drawing} />}
            />
            {allZero.value && <p class="plot-note">Exactly zero throughout</p>}
          </>
        )}
      </div>
      {children}
    </figure>
  );
}
