import { SCENARIO } from "#format/scenario";
import type { KeyRecord } from "../../../../src/package/format-types.ts";

export interface ListKind {
  path: string;
  /** The key that matters most. A row with no other is written as that value alone, unless `long`. */
  main: string;
  named: boolean;
  long: boolean;
  /** Its values have no long form. */
  bare: boolean;
}

function listsIn({ keys }: KeyRecord, prefix: string): ListKind[] {
  return Object.values(keys).flatMap(({ name, kind, many, record }) => {
    const path = prefix + name;
    if (kind === "model" && record) return listsIn(record, `${path}.`);
    if (many !== "list" && many !== "byName") return [];
    const long = record !== undefined && !record.shortens;
    return { path, main: record?.main ?? "value", named: many === "byName", long, bare: !record };
  });
}

/** The `set` of the event at this path. */
export function setList(event: string): ListKind {
  return { path: `${event}.set`, main: "value", named: true, long: false, bare: true };
}

/** Every list and object of names in a scenario and its model. */
export const LISTS = listsIn(SCENARIO, "");
