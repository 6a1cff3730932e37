// The parts that most models do without. Each is folded away until it is used.
import { SCENARIO } from "#format/scenario";
import { shown, valueAt, withValue } from "../draft/paths.ts";
import { keptInPlace } from "../draft/pins.ts";
import { hasBodies, rowsAt, type Sheet } from "../draft/sheet.ts";
import { useEditor } from "../use-editor.ts";
import { Captioned, Cell, Choice, Remark } from "./cell.tsx";
import { displayBoxes, NamedValue } from "./named-value.tsx";
import { Fold, type RowPlace, Rows } from "./parts.tsx";
import { PinMaker } from "./pin-maker.tsx";
import { RangeBox } from "./range-box.tsx";

export function contents(sheet: Sheet, ...holds: string[]) {
  const count = holds.flatMap((path) => valueAt(sheet, path) ?? []).length;
  return { holds, summary: count, open: count > 0 };
}

export function Forces({ sheet }: { sheet: Sheet }) {
  return (
    <Fold
      title="Forces and damping"
      hint="A force is named by the coordinate that it acts on, or by a definition of the point where it acts."
      {...contents(sheet, "model.forces", "model.dissipation")}
    >
      <Rows path="model.forces" noun="Force" fresh={{ $name: "", value: "" }}>
        {(place) => <NamedValue {...place} main="value" placeholder="such as F cos(omega t)" />}
      </Rows>
      <Captioned caption="Rayleigh’s dissipation function">
        <Cell
          path="model.dissipation"
          label="Dissipation"
          lead="\mathcal{R} = "
          placeholder="such as 1/2 b x'^2"
        />
      </Captioned>
    </Fold>
  );
}

function Equations({ path, noun, example }: { path: string; noun: string; example: string }) {
  const { engine } = useEditor().player;
  const remove = (sheet: Sheet, i: number) =>
    keptInPlace(engine, sheet, withValue(sheet, `${path}[${i}]`, undefined));
  const name = displayBoxes("name");
  const render = (place: RowPlace) => (
    <>
      {name.render(place)}
      <RangeBox {...place} />
      <Captioned caption="Holds while" wide>
        <Cell
          path={`${place.path}.while`}
          label={`${place.label} holds while`}
          placeholder="always, or such as t < 2"
        />
      </Captioned>
    </>
  );
  return (
    <Rows
      path={path}
      noun={noun}
      fresh={{ equation: "" }}
      remove={remove}
      more={{ keys: ["name", "for", "while"], render }}
    >
      {({ path: at, label, row }) => (
        <>
          <Cell path={`${at}.equation`} label={label} kind="equation" placeholder={example} required />
          {row.for !== undefined && <p class="editor-hint">for {shown(row.for)}</p>}
          {row.while !== undefined && <p class="editor-hint">while {shown(row.while)}</p>}
        </>
      )}
    </Rows>
  );
}

export function Constraints({ sheet }: { sheet: Sheet }) {
  const pins = hasBodies(sheet);
  return (
    <Fold
      title={pins ? "Pins and constraints" : "Constraints"}
      hint={
        pins
          ? "A pin holds two points together. It is written as a constraint, which you can then change."
          : "Equations in the coordinates and t. A velocity constraint is linear in the velocities."
      }
      {...contents(sheet, "model.constraints", "model.velocity_constraints")}
    >
      {pins && <PinMaker sheet={sheet} />}
      {pins && <Remark path="model.constraints" label="Pins and constraints" />}
      <Equations path="model.constraints" noun="Constraint" example="such as x^2 + y^2 = l^2" />
      <Equations path="model.velocity_constraints" noun="Velocity constraint" example="such as x' = r phi'" />
    </Fold>
  );
}

export function Contacts({ sheet }: { sheet: Sheet }) {
  return (
    <Fold
      title="Contacts"
      hint="A gap never goes below 0. Restitution is from 0, which sticks, to 1."
      {...contents(sheet, "model.contacts")}
    >
      <Rows path="model.contacts" noun="Contact" fresh={{ name: "", gap: "" }}>
        {({ path, label }) => (
          <div class="field-grid">
            <Captioned caption="Name">
              <Cell path={`${path}.name`} label={`${label} name`} kind="name" required />
            </Captioned>
            <Captioned caption="Restitution">
              <Cell path={`${path}.restitution`} label={`${label} restitution`} placeholder="1" />
            </Captioned>
            <Captioned caption="Gap" wide>
              <Cell path={`${path}.gap`} label={`${label} gap`} placeholder="such as y - r" required />
            </Captioned>
            <RangeBox path={path} label={label} />
          </div>
        )}
      </Rows>
    </Fold>
  );
}

export function Friction({ sheet }: { sheet: Sheet }) {
  const contact = rowsAt(sheet, "model.contacts")[0]?.name;
  return (
    <Fold
      title="Friction"
      hint="Dry friction, which sticks. The slip is the sliding velocity, a vector in a plane. The load is a formula, CONTACT_force or abs(CONSTRAINT_lambda)."
      {...contents(sheet, "model.friction")}
    >
      <Rows path="model.friction" noun="Friction" fresh={{ name: "", slip: "", normal: "", kinetic: "" }}>
        {({ path, label }) => (
          <div class="field-grid">
            <Captioned caption="Name">
              <Cell path={`${path}.name`} label={`${label} name`} kind="name" required />
            </Captioned>
            <Captioned caption="Slip" wide>
              <Cell
                path={`${path}.slip`}
                label={`${label} slip`}
                placeholder="such as x' - r phi'"
                required
              />
            </Captioned>
            <Captioned caption="Normal load" wide>
              <Cell
                path={`${path}.normal`}
                label={`${label} normal load`}
                placeholder={`such as ${contact ? `${contact}_force` : "m g"}`}
                required
              />
            </Captioned>
            <Captioned caption="Kinetic coefficient">
              <Cell path={`${path}.kinetic`} label={`${label} kinetic coefficient`} required />
            </Captioned>
            <Captioned caption="Static coefficient">
              <Cell path={`${path}.static`} label={`${label} static coefficient`} placeholder="the same" />
            </Captioned>
            <RangeBox path={path} label={label} />
          </div>
        )}
      </Rows>
    </Fold>
  );
}

const DIRECTION = SCENARIO.keys.events?.record?.keys.direction;
/** The default comes first, and is written as nothing. */
const DIRECTIONS: [unknown, string][] = [];
for (const { word, title } of DIRECTION?.choices ?? []) {
  if (word === DIRECTION?.standard) DIRECTIONS.unshift([undefined, title]);
  else DIRECTIONS.push([word, title]);
}
const ENDINGS: [unknown, string][] = [
  [undefined, "Go on"],
  [true, "Stop"],
];
const REPEATS: [unknown, string][] = [
  [undefined, "Every time"],
  [true, "Once"],
];

export function Events({ sheet }: { sheet: Sheet }) {
  const contact = rowsAt(sheet, "model.contacts")[0]?.name;
  const impacts = contact ? `, or at ${contact}.impact, .rest or .release` : "";
  const friction = rowsAt(sheet, "model.friction")[0]?.name;
  const grips = friction ? `, or at ${friction}.stick or .slip` : "";
  return (
    <Fold
      title="Events"
      hint={`An event is when a formula crosses 0 or an equation holds${impacts}${grips}.`}
      {...contents(sheet, "events")}
    >
      <Rows path="events" noun="Event" fresh={{ when: "" }}>
        {({ path, label }) => (
          <div class="field-grid">
            <Captioned caption="When" wide>
              <Cell path={`${path}.when`} label={`${label} when`} kind="equation" required />
            </Captioned>
            <Captioned caption="Name">
              <Cell path={`${path}.name`} label={`${label} name`} kind="text" />
            </Captioned>
            <Captioned caption="Crossing">
              <Choice path={`${path}.direction`} label={`${label} crossing`} options={DIRECTIONS} />
            </Captioned>
            <Captioned caption="Then">
              <Choice path={`${path}.stop`} label={`${label} then`} options={ENDINGS} />
            </Captioned>
            <Captioned caption="Counts">
              <Choice path={`${path}.once`} label={`${label} counts`} options={REPEATS} />
            </Captioned>
            <Captioned caption="Only if">
              <Cell path={`${path}.if`} label={`${label} only if`} placeholder="such as x > 0" />
            </Captioned>
            <RangeBox path={path} label={label} />
            <Captioned caption="Sets" help="a coordinate, velocity, state or parameter" wide>
              <Rows path={`${path}.set`} noun="New value" of={label} fresh={{ $name: "", value: "" }}>
                {(place) => <NamedValue {...place} main="value" />}
              </Rows>
            </Captioned>
          </div>
        )}
      </Rows>
    </Fold>
  );
}

export function Answers({ sheet }: { sheet: Sheet }) {
  return (
    <Fold
      title="Answers"
      hint="Questions about the whole run, such as highest(y) or at(landing, x). Their answers show under the stage."
      {...contents(sheet, "answers")}
    >
      <Rows
        path="answers"
        noun="Answer"
        fresh={{ $name: "", formula: "" }}
        more={displayBoxes("label", "unit")}
      >
        {(place) => <NamedValue {...place} main="formula" kind="question" />}
      </Rows>
    </Fold>
  );
}
