// A pane shows what fits and turns pages for the rest, as scrolling it would hold up the page around it.

import { type ReadonlySignal, useComputed, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import { usePlayer } from "../player/context.tsx";
import { Plot } from "../player/plots/plot.tsx";
import { usePlotStore } from "../player/plots/plots.tsx";
import { byWhole } from "../player/values/wholes.ts";
import type { AmountGroup } from "../store/amounts.ts";
import { EMBED, sliderNames } from "../store/embed.ts";
import { Button } from "../ui/button.tsx";
import { useSize } from "../ui/use-size.ts";
import type { Place } from "./layout.ts";
import { PickedRow, type Slider } from "./picked-row.tsx";

const NEXT = "M9.5 6.5 15 12l-5.5 5.5";
/** In CSS pixels. A row's height is also in embed.css. */
const ROW_HEIGHT = 38;
const PLOT = { width: 270, height: 150 };

/** By row. */
type Sliders = ReadonlySignal<Slider[][]>;

export function useSliders(): Sliders {
  const { diagnosis, view } = usePlayer();
  return useComputed(() => {
    const inGroup = (group: AmountGroup) =>
      (diagnosis.value.listed?.[group] ?? []).map((item) => ({ group, item }));
    const all = [...inGroup("parameters"), ...inGroup("initial")];
    const names = sliderNames(view.get(EMBED), diagnosis.value.listed?.parameters ?? []);
    const sliders = names.flatMap((name) => all.find(({ item }) => item.name === name) ?? []);
    // Members that a teacher has named keep their own rows.
    return view.get(EMBED).sliders ? sliders.map((slider) => [slider]) : byWhole(sliders, ({ item }) => item);
  });
}

function usePages<T>(items: T[], room: number, subject: string) {
  const turns = useSignal(0);
  const perPage = Math.max(1, Math.floor(room));
  const pages = Math.ceil(items.length / perPage);
  const page = turns.value % pages;
  const turner = pages > 1 && (
    <div class="embed-turner">
      <Button kind="quiet" label={`More ${subject}`} icon={NEXT} onClick={() => turns.value++} />
      {page + 1}/{pages}
    </div>
  );
  return { shown: items.slice(page * perPage, (page + 1) * perPage), turner };
}

export function ValuesPane({ sliders, place }: { sliders: Sliders; place: Place }) {
  const { doc } = usePlayer();
  const pane = useRef<HTMLElement>(null);
  const height = useSize(pane).value?.height ?? 0;
  const { shown, turner } = usePages(sliders.value, height / ROW_HEIGHT, "values");
  return (
    <section
      class="embed-values"
      aria-label="Values"
      data-place={place}
      style={{ "--rows": sliders.value.length }}
      ref={pane}
    >
      <div class="embed-rows" key={doc.generation.value}>
        {shown.map((row) => (
          <PickedRow key={row[0]?.item.name} sliders={row} />
        ))}
      </div>
      {turner}
    </section>
  );
}

export function PlotsPane({ place }: { place: Place }) {
  const { doc } = usePlayer();
  const store = usePlotStore(true);
  const pane = useRef<HTMLElement>(null);
  const { width = 0, height = 0 } = useSize(pane).value ?? {};
  const room = place === "side" ? height / PLOT.height : width / PLOT.width;
  const { shown, turner } = usePages(store.layouts.value, room, "plots");
  useLayoutEffect(() => {
    store.width.value = width;
  }, [store, width]);
  return (
    <section class="embed-plots" aria-label="Plots" data-place={place} ref={pane}>
      <div class="embed-charts">
        {shown.map((layout) => (
          <Plot
            key={`${doc.generation.value} ${store.layouts.value.indexOf(layout)}`}
            store={store}
            layout={layout}
          />
        ))}
      </div>
      {turner}
    </section>
  );
}
