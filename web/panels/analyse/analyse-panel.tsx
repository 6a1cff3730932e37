import "./analyse-panel.css";
// Comes with the tab, so that the first picture waits for no download.
import "./figure/lab-figure.tsx";
import { Fragment } from "preact";
import { useMemo } from "preact/hooks";
import { formatLink } from "../../../src/package/link.ts";
import { usePlayer } from "../../player/context.tsx";
import { Button } from "../../ui/button.tsx";
import { changeSettings, showAnalysis } from "./edits.ts";
import { FieldBox } from "./field-box.tsx";
import { fillForm } from "./form.ts";
import { ANALYSES } from "./kinds/index.ts";
import { Questions } from "./questions.tsx";
import { ANALYSIS, KINDS, type Kind } from "./setting.ts";

function Settings({ kind }: { kind: Kind }) {
  const player = usePlayer();
  const { values, starts } = player.view.get(ANALYSIS);
  const description = player.run.description.value;
  if (!description) return null;
  const subject = { scenario: player.run.physics.value, description };
  const { fields } = fillForm(values, (form) => ANALYSES[kind].options(form, subject));
  let group = "";
  return (
    <div class="analyse-fields">
      {fields.map((field) => {
        group = field.heading ?? group;
        const resets = Object.fromEntries((field.resets ?? []).map((key) => [key, null]));
        return (
          <Fragment key={field.key}>
            {field.heading && <h2 class="section-title">{field.heading}</h2>}
            <FieldBox
              field={field}
              group={group}
              onChange={(value) => changeSettings(player, { ...resets, [field.key]: value })}
            />
          </Fragment>
        );
      })}
      {starts.length > 0 && (
        <Button onClick={() => changeSettings(player, { starts: null })}>Remove the added orbits</Button>
      )}
    </div>
  );
}

function Examples({ names }: { names: string[] }) {
  const { engine } = usePlayer();
  const presets = useMemo(() => engine.presets(), [engine]);
  return (
    <section class="analyse-examples">
      <h2 class="section-title">Examples</h2>
      {names.map((name) => (
        <a key={name} href={formatLink({ source: { key: "preset", name } })}>
          {presets[name]?.title}
        </a>
      ))}
    </section>
  );
}

export default function AnalysePanel() {
  const player = usePlayer();
  const { kind } = player.view.get(ANALYSIS);
  const chosen = kind && ANALYSES[kind];
  return (
    <>
      <fieldset class="analyse-kinds" aria-label="Kind of analysis">
        {KINDS.map((id) => (
          <button key={id} type="button" aria-pressed={id === kind} onClick={() => showAnalysis(player, id)}>
            {ANALYSES[id].title}
          </button>
        ))}
      </fieldset>
      <p class="analyse-note">
        {chosen?.about ??
          "Choose an analysis of this system. Its picture appears with the stage, and follows the values that you set."}
      </p>
      {kind && <Settings key={`${kind} ${player.doc.generation.value}`} kind={kind} />}
      <Questions key={player.doc.generation.value} />
      <Examples names={chosen?.examples ?? KINDS.flatMap((id) => ANALYSES[id].examples)} />
    </>
  );
}
