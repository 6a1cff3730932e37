import type { Quantity } from "../../../src/package/types.ts";

/** A family's or vector's numbers together, and each other number alone, in the order of their first mention. */
export function byWhole<T>(items: T[], quantityOf: (item: T) => Quantity): T[][] {
  const wholes = new Map<string, T[]>();
  for (const item of items) {
    const { name, part } = quantityOf(item);
    const key = part ? `${part.whole}[]` : name;
    if (!wholes.get(key)?.push(item)) wholes.set(key, [item]);
  }
  return [...wholes.values()];
}
