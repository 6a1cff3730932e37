import { OPTIONS } from "#format/analyses";
import type { ModesOptions, ModesResult, NormalMode } from "../../../../src/package/analysis-types.ts";
import { modesWithPhasesTable } from "../../../../src/package/tables.ts";
import { isPosition } from "../../../store/amounts.ts";
import { colorOf } from "../../../store/appearance.ts";
import type { Figure } from "../../../ui/chart/figure.ts";
import { formatNumber } from "../../../ui/numbers.ts";
import { defineAnalysis, type Report, type ReportContext, type Work } from "../analysis.ts";
import { inSlices } from "../work/steps.ts";
import { shownOf } from "./shown.ts";

/** The largest bar's height, where rows are 1 apart. */
const BAR = 0.42;
const MAX_NAMED = 8;
/** What the search leaves of a zero is below this share of the start's size. */
const ROUNDING = 1e-13;

function placeText(equilibrium: Record<string, number>, context: ReportContext): string {
  const positions = Object.entries(equilibrium).filter(([name]) =>
    isPosition(context.player.run.quantity(name)),
  );
  const size = Math.max(...context.description.initial.map(({ value }) => Math.abs(value)));
  const place = positions.slice(0, MAX_NAMED).map(([name, value]) => {
    const shown = shownOf(name, context);
    const text = `${shown.text} = ${shown.format(Math.abs(value) < ROUNDING * size ? 0 : value)}`;
    return text.replaceAll(" ", "\u00a0");
  });
  if (positions.length > MAX_NAMED) place.push("…");
  return place.join(", ");
}

function summaryOf(result: ModesResult, isNearest: boolean, context: ReportContext): string {
  const { stability, equilibrium, resting, about } = result;
  const contacts = resting.length > 0 ? `, resting on ${resting.join(", ")}` : "";
  return `${isNearest ? "The nearest equilibrium" : `Equilibrium ${about}`} is ${stability}, at ${placeText(equilibrium, context)}${contacts}.`;
}

/** A steady motion nearly always has a zero mode: the same motion, a little faster. */
function steadySummary({ stability, equilibrium, coordinates }: ModesResult, context: ReportContext): string {
  const kept = Object.entries(equilibrium).filter(([name]) => coordinates.includes(name));
  const place = placeText(Object.fromEntries(kept), context);
  const verdict = stability === "neutral" ? "has no mode that grows" : `is ${stability}`;
  return `The steady motion${place && ` at ${place}`} ${verdict}.`;
}

function offersOf({ equilibria, about }: ModesResult, context: ReportContext): Report["offers"] {
  const items = equilibria.map(({ equilibrium, stability }, i) => ({
    text: `${i + 1}: ${stability}, at ${placeText(equilibrium, context)}`,
    settings: { about: i + 1 },
  }));
  return items.length > 1
    ? { title: `${items.length} equilibria found`, chosen: about - 1, items }
    : undefined;
}

/** A row for each mode, with a bar for each coordinate. */
function figureOf({ modes, coordinates }: ModesResult, context: ReportContext): Figure {
  const { palette } = context;
  const across: [number, number] = [-0.5, coordinates.length - 0.5];
  const size = Math.max(2, Math.min(28, 160 / coordinates.length));
  return {
    palette,
    x: { label: "coordinate", range: across, names: coordinates.map((name) => shownOf(name, context).text) },
    y: {
      label: "mode shapes, by ω (rad/s)",
      range: [-0.6, Math.max(1, modes.length) - 0.4],
      names: modes.map(({ frequency }) => formatNumber(frequency)),
    },
    series: modes.flatMap(({ shape }, row) => [
      {
        name: "",
        x: shape.flatMap((_, i) => [i, i, i]),
        y: shape.flatMap((part) => [row, row + BAR * part, Number.NaN]),
        color: colorOf(palette, row),
        size,
      },
      { name: "", x: across, y: [row, row], color: palette.grey, size: 1 },
    ]),
  };
}

const isOutOfStep = ({ phase }: NormalMode) => phase.some((angle) => angle !== 0);

export const modes = defineAnalysis({
  title: "Normal modes",
  about:
    "The equilibrium or the steady motion nearest to the start, and the small motions about it in which everything moves at one frequency.",
  examples: ["lab/modes"],

  options(form): ModesOptions {
    const steady = form.option(OPTIONS.modes.steady, { resets: ["about"] });
    const changes = { amplitude: { standard: 0.1 }, about: steady ? null : { hint: "nearest" } };
    return { ...form.others<ModesOptions>(OPTIONS.modes, changes), steady };
  },

  work: (options, { player, scenario }): Work<ModesResult> =>
    inSlices(player.engine.job("modes", scenario, { ...options, others: true }), false),

  report(result, { about, steady }, context) {
    const { modes } = result;
    const play = (row: number) => context.play({ initial: modes[row]?.scenario.initial });
    const targetAt = ([, y]: [number, number]) => {
      const row = Math.max(0, Math.min(Math.round(y), modes.length - 1));
      const text = `Mode ${row + 1}, ${formatNumber(modes[row]?.frequency ?? Number.NaN)} rad/s`;
      return { at: [Number.NaN, row] as [number, number], text, play: () => play(row) };
    };
    const phases =
      "In some modes the coordinates move out of step. The bars give sizes; the CSV has the phases.";
    return {
      summary: steady ? steadySummary(result, context) : summaryOf(result, about === undefined, context),
      offers: offersOf(result, context),
      figure: figureOf(result, context),
      picker:
        modes.length > 0 ? { action: "play a mode", steps: [0, modes.length + 0.2], targetAt } : undefined,
      findings: {
        label: "Modes",
        head: ["Mode", "ω (rad/s)", "Period (s)", "Growth (1/s)", "Kind"],
        rows: modes.map(({ frequency, oscillation, growth, kind }, row) => ({
          cells: [
            `Mode ${row + 1}`,
            formatNumber(frequency, 6),
            formatNumber((2 * Math.PI) / oscillation),
            formatNumber(growth),
            kind,
          ],
          play: () => play(row),
        })),
      },
      table: () => modesWithPhasesTable(result),
      notes: [...result.warnings, ...(modes.some(isOutOfStep) ? [phases] : [])],
    };
  },
});
