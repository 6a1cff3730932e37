import { OPTIONS } from "#format/analyses";
import type { SwingsOptions } from "../../../../src/package/analysis-types.ts";
import { turnsTable } from "../../../../src/package/tables.ts";
import type { SwingsResult } from "../../../../src/package/types.ts";
import { colorOf } from "../../../store/appearance.ts";
import { formatNumber } from "../../../ui/numbers.ts";
import { defineAnalysis, type Work } from "../analysis.ts";
import { toTheEnd } from "../work/steps.ts";
import { counted, shownOf, TIME_AXIS } from "./shown.ts";

const MAX_SWINGS = 1000;
const ROWS = { least: 1000, most: 20_000, perTurn: 40 };
/** The plot goes on a little past the last turn. */
const OVERRUN = 1.02;

interface Swings extends SwingsResult {
  t: Float64Array;
  curve: Float64Array;
  atTurns: Float64Array;
}

export const swings = defineAnalysis({
  title: "Swings",
  about: "The time for a number of full swings of one coordinate, from the exact times at which it turns.",
  examples: ["lab/swings"],

  options: (form, { description }) => ({
    coordinate: form.option(OPTIONS.swings.coordinate, { standard: description.mainPosition }),
    count: form.option(OPTIONS.swings.count, { standard: 5, whole: [1, MAX_SWINGS] }),
    ...form.others<SwingsOptions>(OPTIONS.swings),
  }),

  *work(options, context): Work<Swings> {
    const timed = yield* toTheEnd(context.player.engine.job("swings", context.scenario, options));
    const end = OVERRUN * (timed.turns.at(-1) ?? 0);
    // As in the timing, no named event ends the motion.
    const motion = context.player.engine.open({ ...context.scenario, events: [] });
    try {
      for (let slice = 0; !motion.advance(end, slice); ) slice = yield { share: motion.reached / end };
      const rows = Math.min(Math.max(ROWS.least, ROWS.perTurn * timed.turns.length), ROWS.most);
      const even = Array.from({ length: rows }, (_, i) => (end * i) / (rows - 1));
      const t = new Float64Array([...even, ...timed.turns]).sort();
      const sample = (times: ArrayLike<number>) =>
        Object.values(motion.sample(times, [timed.coordinate]))[0] as Float64Array;
      const result = {
        ...timed,
        t,
        curve: sample(t),
        atTurns: sample(timed.turns),
      };
      yield { share: 1, finished: true, result: () => result };
    } finally {
      motion.dispose();
    }
  },

  report({ time, coordinate, turns, t, curve, atTurns, warnings }, { count }, context) {
    const { palette } = context;
    const shown = shownOf(coordinate, context);
    const heights = shown.scale(atTurns);
    return {
      summary: `The time for ${counted(count, "swing")} of ${shown.text} is ${formatNumber(time, 8)} s: ${formatNumber(time / count, 6)} s a swing.`,
      figure: {
        palette,
        x: { ...TIME_AXIS, range: [0, t.at(-1) ?? 1] },
        y: { label: shown.label },
        series: [
          { name: shown.text, x: t, y: shown.scale(curve), color: colorOf(palette, 0) },
          {
            name: "turns",
            x: turns,
            y: heights,
            color: colorOf(palette, 1),
            points: true,
            size: count > 50 ? 2 : 5,
          },
        ],
        marks: turns.flatMap((x, i) => (i % 2 === 0 && count <= 50 ? [{ x, label: String(i / 2) }] : [])),
      },
      timed: true,
      table: () => turnsTable({ time, coordinate, turns, warnings }, atTurns),
      notes: warnings,
    };
  },
});
