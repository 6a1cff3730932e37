import { batch } from "@preact/signals";
import { sameJson } from "../../../src/package/json.ts";
import type { Scenario } from "../../../src/package/types.ts";
import { keyOf } from "../../player/measured/points.ts";
import { DATA, type LabData, MAX_COLUMNS, MAX_NOTES, MAX_TEXT, TIME } from "../../player/measured/setting.ts";
import { choosePlots } from "../../player/plots/chosen-plots.ts";
import { defaultPlots } from "../../player/plots/default-plots.ts";
import { MAX_PLOTS, PLOTS, type PlotSpec, pairsOf } from "../../player/plots/plot-spec.ts";
import type { Player } from "../../store/player.ts";
import { fieldsOf } from "../../store/view.ts";
import { deskOf } from "./entry.ts";
import type { ReadTable } from "./reading.ts";
import { type Model, suggestMatches } from "./suggest.ts";

/** The most numbers that a scenario carries: every edit writes them to the address again. */
export const TRAVEL_LIMIT = 10_000;

export const counted = (count: number) => count.toLocaleString("en");

export function modelOf({ engine, run }: Player): Model | null {
  const description = run.description.value;
  return description && { engine, description, quantity: run.quantity };
}

/** Leaves out what says nothing, which keeps links short. */
function written({ columns, ...rest }: LabData): object {
  const says = ([, value]: [string, unknown]) => value !== undefined && value !== "" && !sameJson(value, []);
  const brief = (fields: object) => Object.fromEntries(Object.entries(fields).filter(says));
  return brief({ ...rest, columns: columns.map(brief) });
}

/** A copy with a plot for each of these formulas. An embed that has chosen no plots gets the first with points. */
function withPlotsOf(player: Player, scenario: Scenario, formulas: string[]): Scenario {
  const description = player.run.description.peek();
  const wanted = formulas.filter((y) => y && y !== TIME);
  if (!description || wanted.length === 0) return scenario;
  const view = fieldsOf(scenario.view);
  const shows = (formula: string) => (spec: PlotSpec) =>
    !spec.log &&
    !spec.change &&
    pairsOf(spec).some(({ x, y }) => x === TIME && keyOf(player, y) === keyOf(player, formula));

  const before = PLOTS.read(view.plots) ?? defaultPlots(description);
  const added = wanted.filter((y) => !before.some(shows(y))).map((y) => ({ y: [y] }));
  const plots = [...before, ...added].slice(0, MAX_PLOTS);
  const changed = added.length > 0 ? { ...scenario, view: { ...view, plots } } : scenario;
  const matched = DATA.read(view.data)?.match.filter(Boolean) ?? [];
  const place = plots.findIndex((spec) => matched.some((y) => shows(y)(spec)));
  return place > 0 && !fieldsOf(view.embed).plots ? choosePlots(changed, [place]) : changed;
}

/** One edit, which also plots the formulas in `toPlot`. */
function setData(player: Player, data: LabData, toPlot: string[]) {
  player.doc.edit((scenario) =>
    withPlotsOf(player, { ...scenario, view: { ...fieldsOf(scenario.view), data: written(data) } }, toPlot),
  );
}

export function changeData(player: Player, changes: Partial<LabData>) {
  const data = player.view.get(DATA);
  if (!data) return;
  setData(player, { ...data, ...changes }, changes.match?.filter((y) => !data.match.includes(y)) ?? []);
}

/** A formula has one column, so any other that had it loses it. */
export function matchColumn(player: Player, data: LabData, column: number, formula: string) {
  const others = (old: string) => (old && keyOf(player, old) === keyOf(player, formula) ? "" : old);
  changeData(player, { match: data.match.map((old, i) => (i === column ? formula : others(old))) });
}

const packed = (numbers: Float64Array) => Array.from(numbers, (x) => (Number.isNaN(x) ? "" : x)).join();
const clipped = (text: string) => text.slice(0, MAX_TEXT);

function notesOf({ columns, notes }: ReadTable): string[] {
  const all =
    columns.length > MAX_COLUMNS ? [`Only the first ${MAX_COLUMNS} columns are used.`, ...notes] : notes;
  if (all.length <= MAX_NOTES) return all.map(clipped);
  return [
    ...all.slice(0, MAX_NOTES - 1).map(clipped),
    `There are ${counted(all.length - MAX_NOTES + 1)} more notes.`,
  ];
}

/** A table with the headers of the last one, such as the next run of an experiment, keeps its settings. */
export function adoptTable(player: Player, title: string, table: ReadTable) {
  const read = table.columns.slice(0, MAX_COLUMNS);
  const travels = read.reduce((sum, { numbers }) => sum + numbers.length, 0) <= TRAVEL_LIMIT;
  const columns = read.map(({ name, unit, fault, numbers }, i) => ({
    name: clipped(name).trim() || `Column ${i + 1}`,
    unit: clipped(unit).trim(),
    fault: clipped(fault),
    values: travels ? packed(numbers) : "",
  }));
  const last = player.view.get(DATA);
  const headers = (list: LabData["columns"]) => list.map(({ name, unit }) => [name, unit]);
  const model = modelOf(player);
  const settings =
    last && sameJson(headers(last.columns), headers(columns))
      ? last
      : { match: model ? suggestMatches(columns, model) : [TIME], vary: last?.vary ?? [] };
  const held = travels ? "" : crypto.getRandomValues(new Uint32Array(1)).join();

  batch(() => {
    if (held) deskOf(player).held.value = { key: held, numbers: read.map(({ numbers }) => numbers) };
    setData(
      player,
      { ...settings, title: clipped(title), columns, notes: notesOf(table), held },
      settings.match,
    );
  });
}
