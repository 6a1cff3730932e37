import { formatNumber } from "../../ui/numbers.ts";

/** A double holds no more, and a fit to exact readings would ask for more. */
const MOST_DIGITS = 12;

/** As in 9.812 ± 0.014: two digits of the uncertainty, and the value to the same place. */
export function withUncertainty(value: number, uncertainty: number): string {
  if (!Number.isFinite(uncertainty + value)) return formatNumber(value);
  if (uncertainty <= Math.abs(value) * 10 ** -MOST_DIGITS)
    return `${formatNumber(value, MOST_DIGITS)} ± ${formatNumber(uncertainty, 2)}`;
  const powerOf = (size: number) => Number(size.toExponential(1).split("e")[1]);
  const place = powerOf(uncertainty) - 1;
  const leading = Math.floor(Math.log10(Math.max(Math.abs(value), uncertainty)));
  const power = place > 0 || leading < -3 ? leading : 0;
  const pair = [value, uncertainty]
    .map((number) => (number / 10 ** power).toFixed(Math.max(0, power - place)).replace(/^-(?=[0.]+$)/, ""))
    .join(" ± ");
  return (power === 0 ? pair : `(${pair})e${power}`).replaceAll("-", "−");
}
