import type { PotentialAxis, PotentialResult } from "../../../../src/package/analysis-types.ts";
import { ANGLES, shownUnit } from "../../../store/angles.ts";
import type { Player } from "../../../store/player.ts";
import { symbolText, unitText } from "../../../ui/symbols.ts";
import { shownAs } from "../../analyse/kinds/shown.ts";
import { curveFigure } from "./curve-figure.ts";
import { mapFigure } from "./map-figure.ts";
import type { LiveFigure, Setting } from "./parts.ts";
import { portraitFigure } from "./portrait-figure.ts";

/** It subscribes to the theme and to the unit of angles. */
export function figuresOf(result: PotentialResult, { run, view, appearance }: Player): LiveFigure[] {
  const angles = view.get(ANGLES);
  function show({ formula, unit: given, angle }: PotentialAxis) {
    const quantity = run.quantity(formula);
    const isNamed = quantity.role !== "formula";
    const own = { unit: given, angular: angle || given === "rad/s", order: 0 };
    const { unit, factor } = shownUnit(isNamed ? { ...quantity, unit: quantity.unit || given } : own, angles);
    const text = isNamed ? symbolText(quantity) : unitText(formula).replace("sqrt", "√");
    return shownAs(text, unit, factor);
  }
  const energy = shownAs("Energy", result.energy?.unit ?? "");
  const setting: Setting = { result, show, energy, palette: appearance.palette.value };
  const title = result.cyclic.length > 0 ? "Effective potential" : "Potential";
  const { curve, map, portrait } = result;
  return [
    curve && curveFigure(curve, title, setting),
    map && mapFigure(map, title, setting),
    portrait && portraitFigure(portrait, setting),
  ].filter((figure) => figure !== null);
}

/** What the figures do not say for themselves. */
export function remarksOn(
  { cyclic, forces, energy, curve, map, portrait }: PotentialResult,
  { run }: Player,
): string {
  const symbol = (name: string) => symbolText(run.quantity(name));
  const momenta = cyclic.map(({ coordinates: [first = "", second], momentum, unit }) => {
    const name = second
      ? `the angular momentum in the ${symbol(first)}, ${symbol(second)} plane`
      : symbol(`p_${first}`);
    return `${name} = ${shownAs("", unit).format(momentum, 4)}`;
  });
  const equilibria = (portrait ?? map ?? curve)?.equilibria ?? [];
  return [
    momenta.length > 0 && `Cyclic coordinates are removed, at this run's momenta: ${momenta.join(" and ")}.`,
    !energy && "A model of equations alone has no potential.",
    forces !== "none" &&
      "Friction, damping and given forces are not in the potential: they change the energy.",
    forces === "driven" && portrait && "The portrait's lines are those without them.",
    equilibria.length > 0 &&
      (map
        ? "Dots are minima, and rings other equilibria."
        : "Dots are stable equilibria, and rings unstable ones."),
  ]
    .filter(Boolean)
    .join(" ");
}
