// One body: its name, mass, shapes and start, and how it is placed.
import { Fragment } from "preact";
import { Button } from "../../../ui/button.tsx";
import { MathSymbol } from "../../../ui/math-symbol.tsx";
import {
  axesOf,
  bodiesIn,
  canTurn,
  fixedInPlace,
  isFamily,
  isFree,
  isGround,
  rounded,
  setFree,
  withKeys,
} from "../draft/bodies.ts";
import { withLinksRenamed } from "../draft/body-links.ts";
import { itemsOf, shown, withValue } from "../draft/paths.ts";
import { BODY_STARTS, bodyStartName, nameOf, type Sheet } from "../draft/sheet.ts";
import { shapesOf } from "../draft/solids.ts";
import { useEditor } from "../use-editor.ts";
import { Captioned, Cell, Choice, Remark } from "./cell.tsx";
import { Fold, type RowPlace, Rows } from "./parts.tsx";
import { RangeBox } from "./range-box.tsx";
import { Point } from "./shape-field.tsx";
import { Solids } from "./solid-form.tsx";

type BodyProps = RowPlace & { sheet: Sheet; spatial: boolean };

const PLACE_KEYS = ["at", "angle", "turns", "on", "inertia", "for"];
const AXES = axesOf(true).map((axis): [unknown, string] => [axis, `About ${axis}`]);

/** An empty box shows what the engine made of it, which a pin decides. */
function BodyStart({ path, label, row, spatial }: BodyProps) {
  const { engine, run } = useEditor().player;
  const turns = !canTurn(row) ? [] : spatial ? ["$rotation", "$omega"] : ["$theta", "$theta_dot"];
  const own = [...axesOf(spatial).flatMap((axis) => [`$${axis}`, `$${axis}_dot`]), ...turns];
  const inline = isFree(row) && !isFamily(row);
  const keys = BODY_STARTS.filter((key) => key in row || (inline && own.includes(key)));
  const solved = (key: string) => {
    const name = engine.readName(bodyStartName(row, key)).canonical;
    const start = run.description.value?.initial.find((each) => each.name === name);
    if (key === "$rotation" || key === "$omega") return "(x, y, z)";
    return String(Number(rounded(start?.value ?? 0).toPrecision(4)));
  };
  if (keys.length === 0)
    return isFree(row) ? <p class="editor-hint">Its members start from the conditions under Start.</p> : null;
  return (
    <Captioned caption="Start">
      <div class="start-grid">
        {keys.map((key) => {
          const name = key.slice(1);
          return (
            <Fragment key={key}>
              <MathSymbol name={name} glyph={engine.readName(name).glyph} />
              <Cell path={`${path}.${key}`} label={`${label} start ${name}`} placeholder={solved(key)} />
            </Fragment>
          );
        })}
      </div>
    </Captioned>
  );
}

function Turns({ path, label, row }: RowPlace) {
  const list = `${path}.turns`;
  const last = itemsOf(row.turns).length === 1;
  return (
    <Captioned caption="Turns" help="about its own axes, in order" wide>
      <Rows
        path={list}
        noun="Turn"
        of={label}
        fresh={["z", 0]}
        remove={(sheet, i) => withValue(sheet, last ? list : `${list}[${i}]`, undefined)}
      >
        {(turn) => (
          <div class="components">
            <Choice path={`${turn.path}[0]`} label={`${turn.label} axis`} options={AXES} />
            <Cell path={`${turn.path}[1]`} label={`${turn.label} angle`} required />
          </div>
        )}
      </Rows>
      <Remark path={list} label={`${label} turns`} />
    </Captioned>
  );
}

function Placement(props: BodyProps) {
  const { path, label, row, sheet, spatial } = props;
  const editor = useEditor();
  // One whose mass was just cleared still has its start.
  const free = isFree(row) || (row.at === undefined && BODY_STARTS.some((key) => key in row));
  const others = bodiesIn(sheet).filter((body) => body !== row && nameOf(body));
  const carriers = [...new Set(others.map(nameOf))].map((name): [unknown, string] => [name, name]);
  // Only what is written in components can pass between a place and a start.
  const passes = free
    ? row.$rotation === undefined
    : typeof row.at !== "string" && !row.on && !row.turns && !isGround(row);
  const toggle = () =>
    editor.change((now) => withKeys(now, path, free ? fixedInPlace(row, spatial) : setFree(row)));
  return (
    <Fold title="Place and inertia" holds={PLACE_KEYS.map((key) => `${path}.${key}`)} open={!free}>
      {passes && !isFamily(row) && (
        <div class="offers">
          <Button onClick={toggle}>{free ? "Fix it where it starts" : "Set it free"}</Button>
        </div>
      )}
      <div class="field-grid">
        <Captioned caption="At" help="its centre. Given this, it is not free" wide>
          <Point path={`${path}.at`} label={`${label} at`} optional />
        </Captioned>
        {(!spatial || "angle" in row) && (
          <Captioned caption="Angle">
            <Cell path={`${path}.angle`} label={`${label} angle`} placeholder="0" />
          </Captioned>
        )}
        {spatial && <Turns {...props} />}
        <Captioned caption="On">
          <Choice
            path={`${path}.on`}
            label={`${label} on`}
            options={[[undefined, "The world"], ...carriers]}
          />
        </Captioned>
        <Captioned caption="Inertia">
          <Cell path={`${path}.inertia`} label={`${label} inertia`} placeholder="uniform" />
        </Captioned>
        <RangeBox path={path} label={label} />
      </div>
    </Fold>
  );
}

export function BodyForm(props: BodyProps) {
  const { path, label, row, sheet } = props;
  const { engine } = useEditor().player;
  const summary = [
    shapesOf(row)
      .map(({ type }) => shown(type))
      .join(" + "),
    row.mass === undefined ? "no mass" : `mass ${shown(row.mass)}`,
    isFamily(row) && `for ${shown(row.for)}`,
  ];
  return (
    <Fold title={nameOf(row) || label} holds={[path]} summary={summary.filter(Boolean).join(", ")}>
      <div class="field-grid">
        <Captioned caption="Name">
          <Cell
            path={`${path}.name`}
            label={`${label} name`}
            kind="name"
            required
            tidy={(now) => withLinksRenamed(engine, now, bodiesIn(sheet).indexOf(row), row)}
          />
        </Captioned>
        <Captioned caption="Mass">
          <Cell path={`${path}.mass`} label={`${label} mass`} placeholder="none" />
        </Captioned>
      </div>
      <Solids {...props} />
      <BodyStart {...props} />
      <Placement {...props} />
    </Fold>
  );
}
