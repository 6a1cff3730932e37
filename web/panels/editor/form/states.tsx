// Coordinates and states, and the equations that move them.
import { shown } from "../draft/paths.ts";
import { rowsAt, type Sheet } from "../draft/sheet.ts";
import { Captioned, Cell, Choice } from "./cell.tsx";
import { displayBoxes } from "./named-value.tsx";
import { Fold, type RowPlace, Rows } from "./parts.tsx";
import { RangeBox } from "./range-box.tsx";

const SIZES: [unknown, string][] = [
  [undefined, "A number"],
  [2, "A vector: x, y"],
  [3, "A vector: x, y, z"],
];

export function Variables({ path, noun, example }: { path: string; noun: string; example: string }) {
  const display = displayBoxes("label", "unit", "min", "max");
  const render = (place: RowPlace) => (
    <>
      {display.render(place)}
      <Captioned caption="Kind" wide>
        <Choice path={`${place.path}.size`} label={`${place.label} kind`} options={SIZES} />
      </Captioned>
    </>
  );
  return (
    <div class="short-rows">
      <Rows path={path} noun={noun} fresh={{ name: "" }} more={{ keys: [...display.keys, "size"], render }}>
        {({ path: at, label, row }) => (
          <>
            <Cell path={`${at}.name`} label={label} kind="name" placeholder={`such as ${example}`} required />
            {Number(row.size) > 1 && <p class="editor-hint">A vector of {shown(row.size)}</p>}
          </>
        )}
      </Rows>
    </div>
  );
}

export function MotionEquations({ example }: { example: string }) {
  return (
    <Rows
      path="model.equations"
      noun="Equation"
      fresh={{ equation: "" }}
      more={{ keys: ["for"], render: (place) => <RangeBox {...place} /> }}
    >
      {({ path, label, row }) => (
        <>
          <Cell
            path={`${path}.equation`}
            label={label}
            kind="equation"
            placeholder={`such as ${example}`}
            required
          />
          {row.for !== undefined && <p class="editor-hint">for {shown(row.for)}</p>}
        </>
      )}
    </Rows>
  );
}

/** Beside a Lagrangian or a Hamiltonian. */
export function States({ sheet }: { sheet: Sheet }) {
  const count = Math.max(rowsAt(sheet, "model.states").length, rowsAt(sheet, "model.equations").length);
  return (
    <Fold
      title="States"
      hint="Quantities of first order, such as a current. Each has an equation."
      holds={["model.states", "model.equations"]}
      summary={count}
      open={count > 0}
    >
      <Variables path="model.states" noun="State" example="i" />
      <MotionEquations example="L i' + R i = V" />
    </Fold>
  );
}
