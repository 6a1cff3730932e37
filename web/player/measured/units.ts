import { errorOf } from "../../store/errors.ts";
import type { CorePlayer } from "../../store/player.ts";

/** Finding a formula's unit reads the whole model, which a moving slider must not do again. */
const known = new WeakMap<CorePlayer, { model: unknown; units: Map<string, string> }>();

/** The unit of a column or formula; empty where the model does not tell. */
export function unitOf(player: CorePlayer, formula: string): string {
  const { role, unit } = player.run.quantity(formula);
  if (role !== "formula") return unit;
  const scenario = player.run.physics.peek();
  const last = known.get(player);
  const units = last?.model === scenario.model ? last.units : new Map<string, string>();
  known.set(player, { model: scenario.model, units });
  if (!units.has(formula)) {
    // The engine works out the unit of a question as it reads it.
    errorOf(() => {
      const job = player.engine.answersJob({
        ...scenario,
        answers: { unitOfReadings: `initial(${formula})` },
      });
      units.set(formula, job.result().details[0]?.unit ?? "");
      job.dispose();
    });
  }
  return units.get(formula) ?? "";
}

/** A unit that the engine cannot read is only a label. */
export const isLabel = ({ engine }: CorePlayer, unit: string) =>
  errorOf(() => engine.convert(`1 ${unit}`)) !== null;

/** What takes a column's numbers to its formula's unit. Throws where the two measure different things. */
export function factorOf(player: CorePlayer, unit: string, formula: string): number {
  if (isLabel(player, unit)) return 1;
  const wanted = unitOf(player, formula);
  return player.engine.convert(`1 ${unit}`, isLabel(player, wanted) ? "" : wanted);
}
