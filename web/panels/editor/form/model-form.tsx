import "./form.css";
import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { fieldsOf } from "../../../store/view.ts";
import { MathSymbol } from "../../../ui/math-symbol.tsx";
import { shown, valueAt, withValue } from "../draft/paths.ts";
import { hasNoCoordinates } from "../draft/proposals.ts";
import {
  asEquations,
  followsEquations,
  hasBodies,
  isHamiltonian,
  nameOf,
  rateName,
  rowsAt,
  type Sheet,
  startsInOwnRow,
} from "../draft/sheet.ts";
import { useEditor } from "../use-editor.ts";
import { Bodies } from "./bodies-form.tsx";
import { Captioned, Cell } from "./cell.tsx";
import { Answers, Constraints, Contacts, Events, Forces, Friction } from "./extras.tsx";
import { displayBoxes, NamedValue } from "./named-value.tsx";
import { Fold, Rows, Section } from "./parts.tsx";
import { SceneForm } from "./scene-form.tsx";
import { MotionEquations, States, Variables } from "./states.tsx";

function Coordinates() {
  return (
    <Section title="Coordinates" hint="The velocity of x is x' or x_dot.">
      <Variables path="model.coordinates" noun="Coordinate" example="theta" />
    </Section>
  );
}

function Definitions() {
  return (
    <Section title="Definitions" hint="A pair x, y is drawn as a mass.">
      <Rows
        path="model.definitions"
        noun="Definition"
        fresh={{ $name: "", formula: "" }}
        more={displayBoxes("label", "unit")}
      >
        {(place) => <NamedValue {...place} main="formula" />}
      </Rows>
    </Section>
  );
}

const FORMALISM_HINTS = {
  lagrangian: "Kinetic minus potential energy. Type it, or paste it.",
  hamiltonian: "The momentum of x is p_x.",
  equations: "One for each coordinate and state, in any order.",
};

function Dynamics({ sheet }: { sheet: Sheet }) {
  const editor = useEditor();
  const chosen = isHamiltonian(sheet) ? "hamiltonian" : followsEquations(sheet) ? "equations" : "lagrangian";
  const both = chosen === "hamiltonian" && valueAt(sheet, "model.lagrangian") !== undefined;

  function choose(wanted: string) {
    if (wanted === "equations") return editor.change(asEquations);
    if (chosen === "equations") return editor.change((now) => withValue(now, `model.${wanted}`, ""));
    const entries = Object.entries({
      ...fieldsOf(sheet.model),
      [chosen]: fieldsOf(sheet.model)[chosen] ?? "",
    });
    const model = Object.fromEntries(entries.map(([key, value]) => [key === chosen ? wanted : key, value]));
    editor.change((now) => ({ ...now, model }));
  }

  if (chosen === "lagrangian" && hasBodies(sheet)) {
    return (
      <Section title="Lagrangian" hint="Optional. It is added to that of the bodies.">
        <Cell path="model.lagrangian" label="Lagrangian" lead="L = " placeholder="such as -1/2 k disk_x^2" />
      </Section>
    );
  }
  return (
    <section class="editor-section">
      <div class="editor-heading">
        <select
          class="section-title formalism"
          aria-label="Formalism"
          value={chosen}
          disabled={both}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          <option value="lagrangian">Lagrangian</option>
          <option value="hamiltonian">Hamiltonian</option>
          <option value="equations">Equations</option>
        </select>
        <p class="editor-hint">{FORMALISM_HINTS[chosen]}</p>
      </div>
      {(both || chosen === "lagrangian") && (
        <Cell
          path="model.lagrangian"
          label="Lagrangian"
          lead="L = "
          placeholder="such as 1/2 m x'^2 - 1/2 k x^2"
          required={!both}
        />
      )}
      {chosen === "equations" && <MotionEquations example="m x'' = -k x" />}
      {chosen === "hamiltonian" && (
        <Cell
          path="model.hamiltonian"
          label="Hamiltonian"
          lead="H = "
          placeholder="such as p_x^2/(2m) + 1/2 k x^2"
          required={!both}
        />
      )}
    </section>
  );
}

function Parameters({ sheet }: { sheet: Sheet }) {
  const display = displayBoxes("label", "unit", "min", "max");
  // Chosen once, so that no row moves while a name is typed.
  const [longNames] = useState(() => rowsAt(sheet, "model.parameters").some((row) => nameOf(row).length > 8));
  return (
    <Section title="Parameters" hint="Each gets a slider under Values.">
      <div class={longNames ? "editor-section" : "short-rows"}>
        <Rows
          path="model.parameters"
          noun="Parameter"
          fresh={{ $name: "", value: "" }}
          more={{
            keys: display.keys,
            render: (place) => (
              <>
                {display.render(place)}
                {"$set" in place.row && (
                  <Captioned caption="The model’s default" wide>
                    <Cell path={`${place.path}.value`} label={`${place.label} default`} required />
                  </Captioned>
                )}
              </>
            ),
          }}
        >
          {(place) =>
            "$set" in place.row ? (
              <NamedValue {...place} main="$set" placeholder={shown(place.row.value)} />
            ) : (
              <NamedValue {...place} main="value" />
            )
          }
        </Rows>
      </div>
      {rowsAt(sheet, "parameters").length > 0 && (
        <p class="editor-hint">The scenario also sets these, which no row above declares:</p>
      )}
      <Rows path="parameters" noun="Setting">
        {(place) => <NamedValue {...place} main="value" />}
      </Rows>
    </Section>
  );
}

function Start({ sheet }: { sheet: Sheet }) {
  const { engine } = useEditor().player;
  const box = (name: string, path: string) =>
    (valueAt(sheet, path) !== undefined || !startsInOwnRow(sheet, name)) && (
      <>
        <MathSymbol name={name} glyph={engine.readName(name.replace(/\[.*\]/, "")).glyph} />
        <Cell path={path} label={`Start of ${name}`} placeholder="0" />
      </>
    );
  return (
    <Section title="Start" hint="In SI units and radians; or write 30 deg.">
      <div class="start-grid">
        {rowsAt(sheet, "model.coordinates").map((row, i) => {
          const name = nameOf(row);
          if (!name && !("$start" in row) && !("$rate" in row)) return null;
          return (
            <Fragment key={i}>
              {box(name, `model.coordinates[${i}].$start`)}
              {box(rateName(sheet, name), `model.coordinates[${i}].$rate`)}
            </Fragment>
          );
        })}
        {rowsAt(sheet, "model.states").map(
          (row, i) =>
            (nameOf(row) || "$start" in row) && (
              <Fragment key={`state ${i}`}>{box(nameOf(row), `model.states[${i}].$start`)}</Fragment>
            ),
        )}
      </div>
      <Rows path="initial" noun="Start condition" fresh={{ $name: "", value: "" }}>
        {(place) => <NamedValue {...place} main="value" />}
      </Rows>
      <div class="inline-field">
        <span>Duration, in s</span>
        <Cell path="duration" label="Duration of the run" placeholder="10" />
      </div>
    </Section>
  );
}

export function ModelForm({ sheet }: { sheet: Sheet }) {
  const editor = useEditor();
  /** A new model has the focus in its first coordinate, where a formula can only be meant as its L or H. */
  function pasteIntoBlank(event: ClipboardEvent) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const path = isHamiltonian(sheet) ? "model.hamiltonian" : "model.lagrangian";
    const inCoordinate = (event.target as HTMLElement).dataset.place === "model.coordinates[0].name";
    if (!inCoordinate || !hasNoCoordinates(sheet) || valueAt(sheet, path) || !/[=^*+²]/.test(text)) return;
    event.preventDefault();
    editor.change((now) => withValue(now, path, text.replace(/\r\n?/g, "\n")));
    editor.mended.value = editor.wanted.value = path;
  }
  return (
    <div class="model-form" onPaste={pasteIntoBlank}>
      <Cell path="title" label="Title" kind="text" placeholder="Title" />
      <Bodies sheet={sheet} />
      <Coordinates />
      {followsEquations(sheet) && (
        <Section title="States" hint="Quantities of first order, such as a current.">
          <Variables path="model.states" noun="State" example="i" />
        </Section>
      )}
      <Definitions />
      <Dynamics sheet={sheet} />
      <Parameters sheet={sheet} />
      <Start sheet={sheet} />
      <div>
        {!followsEquations(sheet) && <States sheet={sheet} />}
        <Forces sheet={sheet} />
        {!hasBodies(sheet) && <Constraints sheet={sheet} />}
        <Contacts sheet={sheet} />
        <Friction sheet={sheet} />
        <Events sheet={sheet} />
        <Answers sheet={sheet} />
        <SceneForm sheet={sheet} />
        <Fold title="Description" holds={["description"]} summary={shown(sheet.description)}>
          <Cell path="description" label="Description" kind="paragraph" placeholder="Text, with $TeX$" />
        </Fold>
      </div>
    </div>
  );
}
