import type { ShapeKind } from "../../../../src/package/stage-types.ts";
import { Button } from "../../../ui/button.tsx";
import { readList } from "../draft/list-text.ts";
import { itemsOf, shown, valueAt, withValue } from "../draft/paths.ts";
import type { Sheet } from "../draft/sheet.ts";
import { useEditor, useValue } from "../use-editor.ts";
import { Captioned, Cell, Choice } from "./cell.tsx";
import { Rows } from "./parts.tsx";

export type Field = ShapeKind["fields"][number];

export const capitalised = (text: string) => text.replace(/^./, (first) => first.toUpperCase());

const COLORS = ["Blue", "Vermilion", "Green", "Pink", "Amber", "Sky", "Indigo", "Olive"];
const LAYERS = ["always", "trails", "velocities", "forces", "frames", "labels"];
const word = (value: string): [unknown, string] => [value, capitalised(value)];
const CHOICES: Partial<Record<Field["kind"], [unknown, string][]>> = {
  flag: [
    [true, "Yes"],
    [false, "No"],
  ],
  color: [...COLORS.entries(), word("ink"), word("grey")],
  layer: LAYERS.map(word),
};

function Components({ path, label, optional }: { path: string; label: string; optional?: boolean }) {
  function tidy(sheet: Sheet): Sheet {
    const empty = itemsOf(valueAt(sheet, path)).every((part) => part === "");
    return optional && empty ? withValue(sheet, path, undefined) : sheet;
  }
  return (
    <div class="point">
      {["x", "y", "z"].map((axis, i) => (
        <Cell
          key={axis}
          path={`${path}[${i}]`}
          label={`${label} ${axis}`}
          placeholder={axis}
          required={axis !== "z"}
          tidy={tidy}
        />
      ))}
    </div>
  );
}

/** A box for each component, or one for a vector's formula. */
export function Point({ path, label, optional }: { path: string; label: string; optional?: boolean }) {
  const editor = useEditor();
  const value = useValue(path);
  const whole = value !== undefined && value !== null && !Array.isArray(value);
  const parts = itemsOf(value).map(shown);
  const joined = parts.some(Boolean) ? `(${parts.join(", ")})` : "";
  const split = shown(value) === "" ? ["", ""] : readList(shown(value), "(");
  const other = whole ? split : joined;
  return (
    <>
      {whole ? (
        <Cell path={path} label={label} placeholder="a vector, such as r[i]" required />
      ) : (
        <Components path={path} label={label} optional={optional} />
      )}
      {other !== undefined && (
        <div class="offers">
          <Button kind="quiet" onClick={() => editor.change((sheet) => withValue(sheet, path, other))}>
            {whole ? "Use components" : "Use one vector"}
          </Button>
        </div>
      )}
    </>
  );
}

export function Points({ path, noun }: { path: string; noun: string }) {
  return (
    <Rows path={path} noun={noun} fresh={["", ""]}>
      {(corner) => <Point path={corner.path} label={corner.label} />}
    </Rows>
  );
}

export function Names({ path, noun }: { path: string; noun: string }) {
  return (
    <Rows path={path} noun={noun} fresh="">
      {(item) => <Cell path={item.path} label={item.label} kind="name" required />}
    </Rows>
  );
}

function Control({ path, label, field: { kind, required } }: { path: string; label: string; field: Field }) {
  const choices = CHOICES[kind];
  if (choices) return <Choice path={path} label={label} options={[[undefined, "Default"], ...choices]} />;
  if (kind === "point") return <Point path={path} label={label} optional={!required} />;
  if (kind === "points") return <Points path={path} noun="Corner" />;
  if (kind === "names") return <Names path={path} noun="Column" />;
  return <Cell path={path} label={label} kind={kind === "text" ? "text" : undefined} required={required} />;
}

/** The control for one key of the shape or figure at `path`. */
export function ShapeField({ path, label, field }: { path: string; label: string; field: Field }) {
  return (
    <Captioned
      caption={capitalised(field.key)}
      help={field.kind === "color" ? undefined : field.help}
      wide={["point", "points", "names"].includes(field.kind)}
    >
      <Control path={`${path}.${field.key}`} label={`${label} ${field.key}`} field={field} />
    </Captioned>
  );
}
