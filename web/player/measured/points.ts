import { useLayoutEffect } from "preact/hooks";
import type { CorePlayer, Measured } from "../../store/player.ts";
import { usePlayer } from "../context.tsx";
import { DATA, type LabData, TIME, unpackValues } from "./setting.ts";
import { rowsToDraw } from "./thinning.ts";
import { factorOf } from "./units.ts";

/** The numbers of each column, as the table has them. */
export type NumbersOf = (data: LabData) => Float64Array[] | undefined;

const unpacked = new WeakMap<LabData, Float64Array[]>();

export const travelledNumbers: NumbersOf = (data) => {
  if (data.held) return undefined;
  const numbers = unpacked.get(data) ?? data.columns.map(({ values }) => unpackValues(values));
  unpacked.set(data, numbers);
  return numbers;
};

/** One text for all the spellings of a name, and for a formula however it is spaced. */
export const keyOf = ({ run }: CorePlayer, formula: string) =>
  run.quantity(formula).canonical || formula.replace(/\s/g, "");

/** Finds the points of a curve in the scenario's table. */
function measuredIn(player: CorePlayer, numbersOf: NumbersOf): Measured {
  /** A moving slider draws every plot again, and must not search a long table each time. */
  const searched = new WeakMap<Float64Array, { key: string; rows: number[] }>();

  return (xFormula, yFormula, span) => {
    const data = player.view.get(DATA);
    const numbers = data && numbersOf(data);
    if (!numbers) return undefined;
    const keys = data.match.map((formula) => formula && keyOf(player, formula));

    const columnOf = (formula: string) => {
      const index = keys.indexOf(keyOf(player, formula));
      const [column, values] = [data.columns[index], numbers[index]];
      try {
        return column && values && { index, values, factor: factorOf(player, column.unit, formula) };
      } catch {
        return undefined;
      }
    };
    const [time, x, y] = [TIME, xFormula, yFormula].map(columnOf);
    if (!time || !x || !y) return undefined;

    const within = { from: span.from / time.factor, to: span.to / time.factor };
    const key = `${time.index} ${within.from} ${within.to}`;
    const last = searched.get(y.values);
    const rows = last?.key === key ? last.rows : rowsToDraw(time.values, y.values, within);
    searched.set(y.values, { key, rows });
    const picked = ({ values, factor }: typeof x) => rows.map((row) => factor * (values[row] ?? Number.NaN));
    return { x: picked(x), y: picked(y) };
  };
}

/** Puts the table's points on the player's plots. */
export function useMeasured(numbersOf = travelledNumbers) {
  const player = usePlayer();
  useLayoutEffect(() => {
    player.measured.value = measuredIn(player, numbersOf);
  }, [player, numbersOf]);
}
