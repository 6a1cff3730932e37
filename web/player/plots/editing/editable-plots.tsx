import "./editable-plots.css";
import { useSignal, useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import { Button } from "../../../ui/button.tsx";
import { usePlayer } from "../../context.tsx";
import { withoutPlot } from "../chosen-plots.ts";
import { EventList } from "../event-list.tsx";
import { Plot } from "../plot.tsx";
import { MAX_PLOTS, PLOTS, type PlotSpec } from "../plot-spec.ts";
import type { PlotStore } from "../plot-store.ts";
import { PlotGrid, usePlotStore } from "../plots.tsx";
import { choicesFor } from "./choices.ts";
import { PlotForm } from "./plot-form.tsx";
import { usePlotKeys } from "./use-plot-keys.ts";

const PENCIL = "M5 19l1-4L16 5l3 3L9 18zM14 7l3 3";
const CROSS = "M7 7l10 10M17 7 7 17";
const PLUS = "M12 6v12M6 12h12";

function Adder({ store, onAdd }: { store: PlotStore; onAdd(spec: PlotSpec, edit?: boolean): void }) {
  const open = useSignal(false);
  const full = store.specs.value.length >= MAX_PLOTS;
  const description = open.value && !full && store.context.value?.description;
  const add = (spec: PlotSpec, edit?: boolean) => {
    open.value = false;
    onAdd(spec, edit);
  };
  return (
    <div class="plot-adder">
      <Button
        icon={description ? CROSS : PLUS}
        unavailable={full}
        onClick={() => {
          open.value = !open.value;
        }}
      >
        {full ? `${MAX_PLOTS} plots at most` : description ? "Cancel" : "Add a plot"}
      </Button>
      {description && (
        <>
          <Button
            kind="primary"
            onClick={() =>
              add({ y: [(description.coordinates[0] ?? description.states[0])?.name ?? "t"] }, true)
            }
          >
            Any formula…
          </Button>
          {choicesFor(description).map(({ label, spec }) => (
            <Button key={label} onClick={() => add(spec)}>
              {label}
            </Button>
          ))}
        </>
      )}
    </div>
  );
}

/** The plots with the means to add, change and remove them, and the list of events. */
export function EditablePlots() {
  const { view, doc } = usePlayer();
  const store = usePlotStore();
  const layouts = store.layouts.value;
  const { keys, nextKey, forget } = usePlotKeys(layouts.map(({ spec }) => spec));
  const section = useRef<HTMLElement>(null);
  const editing = useSignal<number | null>(null);
  useSignalEffect(() => {
    doc.generation.value;
    editing.value = null;
  });

  // The control that had the focus is about to go.
  const focus = (selector: string) => section.current?.querySelector<HTMLElement>(selector)?.focus();
  function splice(index: number, ...specs: PlotSpec[]) {
    const all = store.specs.peek();
    view.set(PLOTS, [...all.slice(0, index), ...specs, ...all.slice(index + 1)]);
  }
  function add(spec: PlotSpec, edit?: boolean) {
    const index = store.specs.peek().length;
    focus(".plot-adder button");
    splice(index, spec);
    if (edit) editing.value = nextKey;
  }
  function remove(index: number) {
    const all = store.specs.peek();
    focus(
      index === all.length - 1 ? ".plot-adder button" : `.plot:nth-child(${index + 2}) .plot-edit + button`,
    );
    editing.value = null;
    forget(index);
    doc.edit((scenario) => withoutPlot(scenario, all, index));
  }
  function toggleForm(index: number) {
    focus(`.plot:nth-child(${index + 1}) .plot-edit button`);
    editing.value = editing.value === keys[index] ? null : (keys[index] ?? null);
  }

  return (
    <section class="plots" aria-label="Plots" ref={section}>
      <PlotGrid store={store}>
        {layouts.map((layout, i) => {
          const tools = (
            <>
              <span class="plot-edit">
                <Button
                  kind="quiet"
                  icon={PENCIL}
                  label={`Edit ${layout.title}`}
                  onClick={() => toggleForm(i)}
                />
              </span>
              <Button
                kind="quiet"
                icon={CROSS}
                label={`Remove ${layout.title}`}
                once
                onClick={() => remove(i)}
              />
            </>
          );
          return (
            <Plot key={`${doc.generation.value} ${keys[i]}`} store={store} layout={layout} tools={tools}>
              {editing.value === keys[i] && (
                <PlotForm
                  store={store}
                  spec={layout.spec}
                  onChange={(spec) => splice(i, spec)}
                  onClose={() => toggleForm(i)}
                />
              )}
            </Plot>
          );
        })}
      </PlotGrid>
      <Adder key={doc.generation.value} store={store} onAdd={add} />
      <EventList store={store} />
    </section>
  );
}
