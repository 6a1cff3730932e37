import "./bodies-form.css";
import { sameJson } from "../../../../src/package/json.ts";
import { bodiesIn, freshWindow, isGround, isSpatial, WINDOW } from "../draft/bodies.ts";
import { withoutBody } from "../draft/body-links.ts";
import { withNewBody } from "../draft/new-body.ts";
import { valueAt, withValue } from "../draft/paths.ts";
import { hasBodies, rowsAt, type Sheet } from "../draft/sheet.ts";
import { SOLIDS, suits } from "../draft/solids.ts";
import { useEditor } from "../use-editor.ts";
import { BodyForm } from "./body-form.tsx";
import { Cell, Remark } from "./cell.tsx";
import { Collisions } from "./collision-form.tsx";
import { Constraints, contents } from "./extras.tsx";
import { Fold, Rows, Tick } from "./parts.tsx";

const PATH = "model.bodies";

function NewBody({ sheet, spatial }: { sheet: Sheet; spatial: boolean }) {
  const editor = useEditor();
  const undecided = !spatial && bodiesIn(sheet).every((body) => isGround(body) && !body.angle);

  function add(type: string) {
    editor.change((now) => withNewBody(editor.player.engine, now, type));
    editor.wanted.value = `${PATH}[${bodiesIn(sheet).length}]`;
  }

  return (
    <div class="offers shape-kinds">
      <span class="editor-hint">Add</span>
      {SOLIDS.filter(({ word }) => undecided || suits(word, spatial)).map(({ word }) => (
        <button
          key={word}
          type="button"
          class="button"
          aria-label={`Add body: ${word}`}
          data-place={`add ${PATH}`}
          onClick={() => add(word)}
        >
          {word}
        </button>
      ))}
    </div>
  );
}

/** Only beside a window of the form's own, or none: any other is the scene's to change. */
function FixedFrame({ sheet, spatial }: { sheet: Sheet; spatial: boolean }) {
  const editor = useEditor();
  const [window, fresh] = [valueAt(sheet, WINDOW), freshWindow(spatial)];
  if (window !== undefined && !sameJson(window, fresh)) return null;
  const label = "Frame a few metres, not the whole motion";
  return (
    <Tick
      label={label}
      checked={window !== undefined}
      onChange={(on) => editor.change((now) => withValue(now, WINDOW, on ? fresh : undefined))}
    >
      {label}
    </Tick>
  );
}

/** One folded line, until there is a body. Pins and collisions then follow it. */
export function Bodies({ sheet }: { sheet: Sheet }) {
  const { engine } = useEditor().player;
  const spatial = isSpatial(sheet);
  const any = hasBodies(sheet);
  return (
    <div class="bodies">
      <Fold
        title="Bodies"
        hint={any ? undefined : "Rigid bodies bring their own energies, and draw themselves."}
        {...contents(sheet, PATH)}
        holds={[PATH, `add ${PATH}`, "model.gravity"]}
      >
        {(any || valueAt(sheet, "model.gravity") !== undefined) && (
          <div class="inline-field">
            <span>Gravity</span>
            <Cell path="model.gravity" label="Gravity" placeholder="0" />
          </div>
        )}
        {any && <FixedFrame sheet={sheet} spatial={spatial} />}
        <div>
          <Rows path={PATH} noun="Body" remove={(now, i) => withoutBody(engine, now, i)}>
            {(place) => <BodyForm {...place} sheet={sheet} spatial={spatial} />}
          </Rows>
        </div>
        <Remark path={PATH} label="Bodies" />
        <Remark path={`add ${PATH}`} label="A body that moves" />
        <NewBody sheet={sheet} spatial={spatial} />
      </Fold>
      {any && <Constraints sheet={sheet} />}
      {(any || rowsAt(sheet, "model.collisions").length > 0) && <Collisions sheet={sheet} />}
      {any && <Remark path="initial" label="The start" />}
    </div>
  );
}
