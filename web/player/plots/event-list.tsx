import "./event-list.css";
import { useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import type { MotionEvent } from "../../../src/package/types.ts";
import { Button } from "../../ui/button.tsx";
import { DataTable } from "../../ui/chart/data-table.tsx";
import { formatNumber } from "../../ui/numbers.ts";
import { usePlayer } from "../context.tsx";
import { eventName } from "./event-name.ts";
import { headingOf, variablesOf } from "./plot-layout.ts";
import type { PlotStore } from "./plot-store.ts";

const PAGE = 8;
const MAX_COLUMNS = 8;
const TURNS = [
  ["First events", "M7 6v12M17 6.5 11.5 12l5.5 5.5", Number.NEGATIVE_INFINITY],
  ["Earlier events", "M14.5 6.5 9 12l5.5 5.5", -1],
  ["Later events", "M9.5 6.5 15 12l-5.5 5.5", 1],
  ["Last events", "M17 6v12M7 6.5l5.5 5.5L7 17.5", Number.POSITIVE_INFINITY],
] as const;

const countText = (count: number) => count.toLocaleString("en");

function EventTable({ store, events }: { store: PlotStore; events: MotionEvent[] }) {
  const { clock } = usePlayer();
  const errors = store.errors.value;
  const variables = variablesOf(store.layouts.value)
    .filter(({ column }) => !errors.has(column))
    .slice(0, MAX_COLUMNS);
  const read = store.readAt(events.map(({ t }) => t));
  const rows = events.map((event, i) => {
    const time = formatNumber(event.t, 8);
    const go = () => {
      clock.pause();
      clock.seek(event.t);
    };
    return [
      <button key="go" type="button" class="event-time" aria-label={`Go to ${time} s`} onClick={go}>
        {time}
      </button>,
      eventName(event),
      ...variables.map((variable) => formatNumber(read(variable, i), 5)),
    ];
  });
  return (
    <DataTable
      label="Values just after each event"
      head={["t (s)", "Event", ...variables.map(headingOf)]}
      rows={rows}
    />
  );
}

/** The events of the span on screen, a page at a time. */
export function EventList({ store }: { store: PlotStore }) {
  const wantedPage = useSignal(0);
  const wantedName = useSignal("");
  const { events = [], moreEvents } = store.samples.value ?? {};
  const byName = useMemo(() => {
    const groups = new Map<string, MotionEvent[]>();
    for (const event of events) {
      const name = eventName(event);
      groups.get(name)?.push(event) ?? groups.set(name, [event]);
    }
    return groups;
  }, [events]);
  if (events.length === 0) return null;

  const listed = byName.get(wantedName.value) ?? events;
  const clamp = (page: number) => Math.max(0, Math.min(page, Math.ceil(listed.length / PAGE) - 1));
  const page = clamp(wantedPage.value);
  const shown = listed.slice(page * PAGE, (page + 1) * PAGE);
  return (
    <section class="event-list card" aria-label="Events">
      <header>
        <h2>Events</h2>
        {byName.size > 1 && (
          <select
            aria-label="Events to list"
            value={listed === events ? "" : wantedName.value}
            onChange={({ currentTarget }) => {
              wantedName.value = currentTarget.value;
              wantedPage.value = 0;
            }}
          >
            <option value="">All</option>
            {[...byName].map(([name, { length }]) => (
              <option key={name} value={name}>
                {name} ({countText(length)})
              </option>
            ))}
          </select>
        )}
        <p class="event-count">
          {countText(page * PAGE + 1)}–{countText(page * PAGE + shown.length)} of {countText(listed.length)}
          {moreEvents && "; there are more than can be listed"}
        </p>
        {listed.length > PAGE && (
          <div class="plot-tools">
            {TURNS.map(([label, icon, turn]) => (
              <Button
                key={label}
                kind="quiet"
                label={label}
                icon={icon}
                unavailable={clamp(page + turn) === page}
                onClick={() => {
                  wantedPage.value = clamp(page + turn);
                }}
              />
            ))}
          </div>
        )}
      </header>
      <EventTable store={store} events={shown} />
    </section>
  );
}
