import { Captioned, Cell } from "./cell.tsx";
import type { RowPlace } from "./parts.tsx";

/** The `for` that repeats a constraint, contact, event or shape. */
export function RangeBox({ path, label }: Omit<RowPlace, "row">) {
  return (
    <Captioned caption="For each">
      <Cell path={`${path}.for`} label={`${label} for each`} kind="name" placeholder="such as i=1..N" />
    </Captioned>
  );
}
