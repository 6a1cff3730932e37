// The shapes of one body.
import type { Key } from "../../../../src/package/format-types.ts";
import type { JsonObject } from "../../../../src/package/json.ts";
import { axesOf } from "../draft/bodies.ts";
import { itemsOf, shown, withValue } from "../draft/paths.ts";
import { freshSolid, keysOfSolid, SOLIDS, shapesOf, suits } from "../draft/solids.ts";
import { useEditor, useValue } from "../use-editor.ts";
import { Captioned, Cell, Choice, Remark } from "./cell.tsx";
import { AddButton, type RowPlace, Rows, Tick } from "./parts.tsx";
import { capitalised, Point } from "./shape-field.tsx";

/** A box for each component, or one for a vector's formula. */
function Vector({ path, label, spatial }: { path: string; label: string; spatial: boolean }) {
  const value = useValue(path);
  if (value !== undefined && !Array.isArray(value)) return <Cell path={path} label={label} required />;
  return (
    <div class="components">
      {axesOf(spatial || itemsOf(value).length > 2).map((axis, i) => (
        <Cell key={axis} path={`${path}[${i}]`} label={`${label} ${axis}`} placeholder={axis} required />
      ))}
    </div>
  );
}

function Size({ path, label, row, field }: RowPlace & { field: Key }) {
  const editor = useEditor();
  const { name, kind, help, required, standard } = field;
  const box = { path: `${path}.${name}`, label: `${label} ${name}` };
  if (kind === "flag") {
    const tick = (on: boolean) => editor.change((sheet) => withValue(sheet, box.path, on || undefined));
    return (
      <div data-wide-field="true">
        <Tick label={box.label} checked={row[name] === true} onChange={tick}>
          {capitalised(name)} <span class="editor-hint">{help}</span>
        </Tick>
        <Remark {...box} />
      </div>
    );
  }
  if (name === "points") {
    return (
      <Captioned caption="Corners" help="of a convex polygon" wide>
        <Rows path={box.path} noun="Corner" of={label} fresh={["", ""]}>
          {(corner) => <Vector path={corner.path} label={corner.label} spatial={false} />}
        </Rows>
        <Remark {...box} />
      </Captioned>
    );
  }
  return (
    <Captioned
      caption={capitalised(name)}
      help={required ? undefined : help}
      wide={kind === "value" || !required}
    >
      {kind === "value" ? (
        <Vector {...box} spatial />
      ) : (
        <Cell {...box} required={required} placeholder={shown(standard)} />
      )}
    </Captioned>
  );
}

function Solid({ spatial, placed, ...place }: RowPlace & { spatial: boolean; placed: boolean }) {
  const { path, label, row } = place;
  const types = SOLIDS.filter(({ word }) => suits(word, spatial) || word === row.type);
  return (
    <div class="field-grid">
      <Captioned caption="Shape">
        <Choice
          path={`${path}.type`}
          label={`${label} type`}
          options={types.map(({ word, title }) => [word, title])}
          write={(sheet, type) => withValue(sheet, path, freshSolid(type, row))}
        />
      </Captioned>
      {keysOfSolid(row.type).map((field) => (
        <Size key={field.name} {...place} field={field} />
      ))}
      {placed && (
        <Captioned caption="At" help="in the body’s own axes" wide>
          <Point path={`${path}.at`} label={`${label} at`} optional />
        </Captioned>
      )}
    </div>
  );
}

export function Solids({ path: body, label, row, spatial }: RowPlace & { spatial: boolean }) {
  const editor = useEditor();
  const path = `${body}.shape`;
  const shapes = shapesOf(row);
  const [first] = shapes;

  function add() {
    // Shapes of one kind share the mass evenly, where a rod and a disk would need an inertia.
    const fresh: JsonObject = freshSolid(first?.type ?? (spatial ? "sphere" : "disk"));
    editor.change((sheet) => withValue(sheet, path, [...shapes, fresh]));
    editor.wanted.value = `${path}[${shapes.length}]`;
  }

  const lone = first && !Array.isArray(row.shape);
  return (
    <>
      {lone ? (
        <Solid path={path} label={label} row={first} spatial={spatial} placed={"at" in first} />
      ) : (
        <Rows path={path} noun="Shape" of={label}>
          {(place) => <Solid {...place} spatial={spatial} placed />}
        </Rows>
      )}
      <AddButton place={`add ${path}`} label={`Add shape to ${label.toLowerCase()}`} onClick={add}>
        Add shape
      </AddButton>
    </>
  );
}
