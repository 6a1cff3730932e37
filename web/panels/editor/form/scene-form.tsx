import { useMemo } from "preact/hooks";
import type { JsonObject } from "../../../../src/package/json.ts";
import type { ShapeKind } from "../../../../src/package/stage-types.ts";
import { Button } from "../../../ui/button.tsx";
import { shown, withItem, withValue } from "../draft/paths.ts";
import { rowsAt, type Sheet } from "../draft/sheet.ts";
import { useEditor } from "../use-editor.ts";
import { Captioned, Choice } from "./cell.tsx";
import { Fold, type RowPlace, Rows } from "./parts.tsx";
import { RangeBox } from "./range-box.tsx";
import { capitalised, type Field, Names, Points, ShapeField } from "./shape-field.tsx";

const FIGURE_FIELDS: Field[] = [
  { key: "title", kind: "text", required: false, help: "A caption" },
  { key: "stretch", kind: "flag", required: false, help: "Gives each axis its own scale" },
];
const FOLLOW: Field = {
  key: "follow",
  kind: "text",
  required: false,
  help: "The body that the camera follows",
};

/** A shape that draws at once: at the model's point x, y or x, y, z if it has one. */
function freshShape({ type, fields }: ShapeKind, names: string[]): JsonObject {
  const has = (name: string) => names.includes(name);
  const point = has("z")
    ? ["x", "y", "z"].map((name) => (has(name) ? name : 0))
    : has("x") && has("y")
      ? ["x", "y"]
      : [1, 0];
  const places: Record<string, unknown> = { from: [0, 0], to: point, at: type === "pivot" ? [0, 0] : point };
  const first = ({ key, kind }: Field) => {
    if (kind === "points")
      return [
        [0, 0],
        [1, 0],
        [0, 1],
      ];
    if (kind === "formula") return key === "from" ? 0 : 1;
    if (kind !== "point") return "";
    return type === "curve" ? ["s", 0] : (places[key] ?? (key === "b" ? [0, 1] : [1, 0]));
  };
  const needed = fields.filter(({ required }) => required);
  return { type, ...Object.fromEntries(needed.map((field) => [field.key, first(field)])) };
}

function Shape({ path, label, row, kinds, list }: RowPlace & { kinds: ShapeKind[]; list: string }) {
  const editor = useEditor();
  const kind = kinds.find(({ type }) => type === row.type);
  const fields = kind?.fields.filter(({ key }) => key !== "for") ?? [];
  const needed = fields.filter(({ required }) => required);
  const optional = fields.filter(({ required }) => !required);
  const controls = (some: Field[]) =>
    some.map((field) => <ShapeField key={field.key} path={path} label={label} field={field} />);
  const outline = shown(row.name) || needed.map(({ key }) => [row[key]].flat(2).join(", ")).join(" → ");

  function move(by: number) {
    editor.change((sheet) => {
      const shapes = rowsAt(sheet, list);
      const at = shapes.indexOf(row);
      shapes.splice(Math.max(0, at + by), 0, ...shapes.splice(at, 1));
      return withValue(sheet, list, shapes);
    });
  }

  return (
    <Fold
      title={capitalised(shown(row.type)) || "Shape"}
      holds={[path]}
      summary={row.for ? `${outline}, for ${shown(row.for)}` : outline}
    >
      {!kind && (
        <Choice
          path={`${path}.type`}
          label={`${label} type`}
          options={kinds.map(({ type }) => [type, type])}
        />
      )}
      <div class="field-grid">
        {controls(needed)}
        <RangeBox path={path} label={label} />
      </div>
      <Fold title="Options" holds={optional.map(({ key }) => `${path}.${key}`)}>
        <div class="field-grid">{controls(optional)}</div>
        <div class="offers">
          <Button onClick={() => move(-1)}>Draw earlier</Button>
          <Button onClick={() => move(1)}>Draw later</Button>
        </div>
      </Fold>
    </Fold>
  );
}

function Shapes({ path, noun }: { path: string; noun: string }) {
  const editor = useEditor();
  const kinds = useMemo(() => editor.player.engine.shapeKinds(), [editor]);

  function add(kind: ShapeKind) {
    const count = rowsAt(editor.sheet.peek() ?? {}, path).length;
    editor.change((sheet) => withItem(sheet, path, freshShape(kind, editor.names.peek())));
    editor.wanted.value = `${path}[${count}]`;
  }

  return (
    <div class="shapes">
      <Rows path={path} noun={noun}>
        {(place) => <Shape {...place} kinds={kinds} list={path} />}
      </Rows>
      <div class="offers shape-kinds">
        <span class="editor-hint">Add</span>
        {kinds.map((kind) => (
          <button
            key={kind.type}
            type="button"
            class="button"
            aria-label={`Add ${noun.toLowerCase()}: ${kind.type}`}
            data-place={`add ${path}`}
            onClick={() => add(kind)}
          >
            {kind.type}
          </button>
        ))}
      </div>
    </div>
  );
}

function FigureOptions({ path, label, fields }: { path: string; label: string; fields: Field[] }) {
  const keys = [...fields.map(({ key }) => key), "axes", "window"];
  return (
    <Fold title={`${label} options`} holds={keys.map((key) => `${path}.${key}`)}>
      <div class="field-grid">
        {fields.map((field) => (
          <ShapeField key={field.key} path={path} label={label} field={field} />
        ))}
        <Captioned caption="Names of axes to draw" wide>
          <Names path={`${path}.axes`} noun={`${label} axis`} />
        </Captioned>
        <Captioned caption="Two opposite corners to show" wide>
          <Points path={`${path}.window`} noun={`${label} corner`} />
        </Captioned>
      </div>
    </Fold>
  );
}

export function SceneForm({ sheet }: { sheet: Sheet }) {
  const count = (path: string) => rowsAt(sheet, `${path}.shapes`).length;
  return (
    <Fold
      title="Scene"
      hint="Shapes at points that are formulas. Leave z empty for a plane figure."
      holds={["model.scene"]}
      summary={count("model.scene") || "automatic"}
    >
      <Shapes path="model.scene.shapes" noun="Shape" />
      <div>
        <FigureOptions path="model.scene" label="Figure" fields={[...FIGURE_FIELDS, FOLLOW]} />
        <Fold
          title="Inset"
          hint="A second, plane figure in a corner."
          holds={["model.scene.inset"]}
          summary={count("model.scene.inset")}
        >
          <Shapes path="model.scene.inset.shapes" noun="Inset shape" />
          <FigureOptions path="model.scene.inset" label="Inset" fields={FIGURE_FIELDS} />
        </Fold>
      </div>
    </Fold>
  );
}
