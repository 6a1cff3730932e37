import { OPTIONS } from "#format/analyses";
import type { ConservedOptions, ConservedResult } from "../../../../src/package/analysis-types.ts";
import { own } from "../../../../src/package/json.ts";
import { changesTable } from "../../../../src/package/tables.ts";
import { colorOf } from "../../../store/appearance.ts";
import { defineAnalysis, type ReportContext } from "../analysis.ts";
import { inSlices } from "../work/steps.ts";
import { askDuration } from "./fields.ts";
import { notesOf, shownOf, TIME_AXIS } from "./shown.ts";

function summaryOf({ cyclic, quantities }: ConservedResult, context: ReportContext): string {
  const energy = quantities.find(({ kind }) => kind === "energy");
  if (context.player.run.description.peek()?.formalism === "equations") {
    return energy
      ? `The energy that the model defines is ${energy.conserved ? "" : "not "}conserved.`
      : "Typed equations have no energy or momenta of their own. Give formulas to test.";
  }
  const names = cyclic.map((name) => shownOf(name, context).text).join(", ");
  const coordinates = names ? `Cyclic coordinates: ${names}.` : "No coordinate is cyclic.";
  return `The energy is ${energy?.conserved ? "" : "not "}conserved. ${coordinates}`;
}

export const conserved = defineAnalysis({
  title: "Conserved quantities",
  about:
    "What the equations conserve, and how far each quantity drifts in the computed motion. Add formulas of your own, with semicolons between them.",
  examples: ["lab/conserved"],

  options: (form, subject) => ({
    ...form.others<ConservedOptions>(OPTIONS.conserved, { formulas: { hint: "none" } }),
    duration: askDuration(form, subject, 1),
  }),

  *work({ duration, ...options }, { player, scenario }) {
    yield* inSlices(player.engine.job("conserved", { ...scenario, duration }, options));
  },

  report(result: ConservedResult, _, context) {
    const { palette } = context;
    const { drift } = result;
    const quantities = result.quantities.map((item) => ({ ...item, shown: shownOf(item.name, context) }));
    return {
      summary: summaryOf(result, context),
      figure: {
        palette,
        x: { ...TIME_AXIS, range: [0, drift.t?.at(-1) ?? 1] },
        y: { label: "size of the change since t = 0", log: true },
        series: quantities.map(({ name, shown }, i) => ({
          name: shown.label,
          x: drift.t ?? [],
          y: shown.scale(own(drift, name) ?? []).map(Math.abs),
          color: colorOf(palette, i),
          size: 1.2,
        })),
      },
      timed: true,
      findings: {
        label: "Quantities",
        head: ["Quantity", "At t = 0", "Drift", "Verdict"],
        rows: quantities.map(({ shown, value, drift, reason }) => ({
          cells: [shown.text, shown.format(value, 6), shown.format(drift, 2), reason],
        })),
      },
      table: () => changesTable(result),
      notes: notesOf(result),
    };
  },
});
