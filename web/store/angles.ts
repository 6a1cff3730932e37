import type { Quantity } from "../../src/package/types.ts";
import type { ViewSetting } from "./view.ts";

export type AngleUnit = "rad" | "deg";

/** How angles are shown. The scenario itself is always in radians. */
export const ANGLES: ViewSetting<AngleUnit> = {
  key: "angles",
  read: (raw) => (raw === "deg" ? "deg" : "rad"),
};

/** The unit to show, and the factor that takes a value to it. */
export function shownUnit(quantity: Pick<Quantity, "unit" | "angular" | "order">, angles: AngleUnit) {
  const { angular, order } = quantity;
  // An angle that the engine knows by its formulas has no unit of its own.
  const unit = quantity.unit || (angular ? `rad${["", "/s"][order] ?? `/s^${order}`}` : "");
  if (angles === "rad" || !angular) return { unit, factor: 1 };
  return { unit: unit.replace("rad", "°"), factor: 180 / Math.PI };
}

/** The same for a value that is known only by its unit, such as an answer. */
export const inShownAngles = (unit: string, angles: AngleUnit) =>
  shownUnit({ unit, angular: /^rad\b/.test(unit), order: 0 }, angles);
