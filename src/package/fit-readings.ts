import { numberList } from "./arguments.ts";

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/**
 * A fit's options with its columns taken out, as a million rows are too many for JSON. Each leaves its index
 * behind. Whatever else is wrong with the options is for the engine to say.
 */
export function detachReadings(options: unknown): [unknown, Float64Array[]] {
  const attached: Float64Array[] = [];
  if (!isRecord(options)) return [options, attached];
  const detach = (field: string, list: unknown) => ({ attached: attached.push(numberList(field, list)) - 1 });
  const times = detach("times", options.times);
  const detachValues = (item: unknown, i: number) =>
    isRecord(item) ? { ...item, values: detach(`match[${i}].values`, item.values) } : item;
  const match = Array.isArray(options.match) ? options.match.map(detachValues) : options.match;
  return [{ ...options, times, match }, attached];
}
