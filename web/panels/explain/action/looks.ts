import { own } from "../../../../src/package/json.ts";
import { ANGLES, shownUnit } from "../../../store/angles.ts";
import { colorOf } from "../../../store/appearance.ts";
import type { Player } from "../../../store/player.ts";
import { symbolText, unitText } from "../../../ui/symbols.ts";

/** Palette indices, the most striking first. */
const TRIAL_COLORS = [1, 3, 2, 4];

/** One that no body has. */
export function trialColorIndex({ picture }: Player): number {
  const taken = picture.scene.value?.bodies.map(({ color }) => color) ?? [];
  return TRIAL_COLORS.find((color) => !taken.includes(color)) ?? (TRIAL_COLORS[0] as number);
}

export function colorsOf(player: Player, coordinate = "") {
  const palette = player.appearance.palette.value;
  const index = own(player.picture.scene.value?.colors ?? {}, coordinate) as number | undefined;
  return { palette, truth: colorOf(palette, index ?? 0), trial: colorOf(palette, trialColorIndex(player)) };
}

/** How a column or a formula is shown. */
export function shownAs({ run, view }: Player, text: string) {
  const quantity = run.quantity(text);
  const { unit, factor } = shownUnit(quantity, view.get(ANGLES));
  const symbol = symbolText(quantity);
  return { symbol, factor, unit: unitText(unit), label: unit ? `${symbol} (${unitText(unit)})` : symbol };
}
