import type { HandleValues } from "../../../../src/package/action-types.ts";
import { fieldsOf, listOf, numberIn, textOf, type ViewSetting } from "../../../store/view.ts";

const MAX_HANDLES = 23;
const LARGEST = 1e300;

export interface TrialSetting {
  end?: number;
  /** The one on the plot. */
  coordinate?: string;
  /** Left out, the engine's example. */
  offsets?: HandleValues;
}

/** The lists that are as long as the first. */
function offsetsOf(raw: unknown): HandleValues {
  const lists = Object.entries(fieldsOf(raw)).map(
    ([name, list]) =>
      [name, listOf(list, MAX_HANDLES, (item) => numberIn(item, -LARGEST, LARGEST) ?? 0)] as const,
  );
  return Object.fromEntries(lists.filter(([, { length }]) => length > 0 && length === lists[0]?.[1].length));
}

export const TRIAL: ViewSetting<TrialSetting> = {
  key: "trial",
  read(raw) {
    const { end, coordinate, offsets } = fieldsOf(raw);
    const setting = {
      end: numberIn(end, Number.MIN_VALUE, LARGEST),
      coordinate: textOf(coordinate),
      offsets: offsets === undefined ? undefined : offsetsOf(offsets),
    };
    return Object.fromEntries(Object.entries(setting).filter(([, value]) => value !== undefined));
  },
};
