import { Captioned, Cell, type CellProps } from "./cell.tsx";
import type { RowPlace } from "./parts.tsx";

/** The boxes of `name = value`. `main` is the value's key in the row. */
export function NamedValue({
  path,
  label,
  main,
  placeholder,
  kind,
}: RowPlace & { main: string } & Pick<CellProps, "placeholder" | "kind">) {
  const word = main === "formula" ? "formula" : "value";
  return (
    <div class="named-value">
      <Cell path={`${path}.$name`} label={`${label} name`} kind="name" placeholder="name" required />
      <span aria-hidden="true">=</span>
      <Cell
        path={`${path}.${main}`}
        label={`${label} ${word}`}
        kind={kind}
        placeholder={placeholder ?? word}
        required
      />
    </div>
  );
}

const CAPTIONS = { label: "Label", unit: "Unit", min: "Slider from", max: "Slider to", name: "Name" };

/** The boxes that say how a quantity is shown, for a row's "More". */
export function displayBoxes(...keys: (keyof typeof CAPTIONS)[]) {
  const render = ({ path, label }: RowPlace) =>
    keys.map((key) => (
      <Captioned key={key} caption={CAPTIONS[key]}>
        <Cell
          path={`${path}.${key}`}
          label={`${label} ${CAPTIONS[key].toLowerCase()}`}
          kind={key === "min" || key === "max" ? undefined : "text"}
        />
      </Captioned>
    ));
  return { keys, render };
}
