import { useComputed, useSignal } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { sameJson } from "../../../src/package/json.ts";
import type { ReferenceFrame } from "../../../src/package/stage-types.ts";
import { errorOf } from "../../store/errors.ts";
import { FRAME } from "../../store/picture.ts";
import type { Player } from "../../store/player.ts";
import { stableComputed } from "../../store/stable.ts";
import { ErrorText } from "../../ui/error-text.tsx";
import { symbolText } from "../../ui/symbols.ts";
import { typingUndo } from "../../ui/typing-undo.ts";
import { usePlayer } from "../context.tsx";

const TYPED = "typed";

interface Choice {
  title: string;
  frame?: ReferenceFrame;
}

/** None for a picture of states. */
function readyFrames({ engine, run, picture }: Player): Choice[] {
  const motion = run.motion.value;
  const offered = motion && engine.describeFrames(motion);
  if (!offered) return [];
  const rates = motion.description.parameters.filter(({ unit }) => unit === "rad/s");
  return [
    { title: "At rest" },
    ...(offered.centreOfMass ? [{ title: "Centre of mass", frame: { origin: "centre of mass" } }] : []),
    ...(picture.scene.value?.bodies ?? []).map(({ name }) => ({
      title: `Moving with ${name}`,
      frame: { origin: name },
    })),
    ...offered.turning.map((name) => ({
      title: `Turning with ${name}`,
      frame: { origin: name, angle: name },
    })),
    ...rates.map((rate) => ({ title: `Turning at ${symbolText(rate)}`, frame: { angle: `${rate.name}*t` } })),
  ];
}

function FramePart({ part, title, example }: { part: keyof ReferenceFrame; title: string; example: string }) {
  const { engine, run, view } = usePlayer();
  const frame = view.get(FRAME);
  const draft = useSignal<string | null>(null);
  const error = useSignal<Error | null>(null);

  function revert() {
    draft.value = error.value = null;
  }

  function commit() {
    const motion = run.motion.peek();
    if (draft.value === null || !motion) return;
    const text = draft.value.trim();
    error.value = errorOf(() => {
      const changed = FRAME.read({ ...frame, [part]: text });
      // Alone, so that a mistake in another part does not stop this one from being mended.
      engine.describeFrames(motion, { angle: "0", [part]: text });
      view.set(FRAME, changed);
      draft.value = null;
    });
  }

  return (
    <>
      <label class="stage-frame-part">
        <span>{title}</span>
        <input
          type="text"
          spellcheck={false}
          autocapitalize="off"
          maxLength={1000}
          placeholder={example}
          aria-invalid={error.value !== null}
          value={draft.value ?? frame?.[part] ?? ""}
          onInput={(event) => {
            draft.value = event.currentTarget.value;
          }}
          onChange={commit}
          {...typingUndo(draft.value, revert)}
        />
      </label>
      {error.value && (
        <p class="stage-frame-error" role="alert">
          <ErrorText error={error.value} place="" brief />
        </p>
      )}
    </>
  );
}

/** The frame that the view rides in: a ready one, or formulas. */
export function FramePicker() {
  const player = usePlayer();
  const { view, picture } = player;
  const choices = useMemo(() => stableComputed(() => readyFrames(player)), [player]).value;
  const spatial = useComputed(() => picture.scene.value?.dimensions === 3).value;
  const typing = useSignal(false);
  const frame = view.get(FRAME);
  const place = typing.value ? -1 : choices.findIndex((choice) => sameJson(choice.frame, frame));
  if (choices.length === 0) return null;

  function choose(value: string) {
    typing.value = value === TYPED;
    if (value !== TYPED) view.set(FRAME, choices[Number(value)]?.frame);
  }

  return (
    <>
      <label class="stage-frame">
        <span>Frame</span>
        <select value={place < 0 ? TYPED : place} onChange={(event) => choose(event.currentTarget.value)}>
          {choices.map(({ title }, i) => (
            <option key={title} value={i}>
              {title}
            </option>
          ))}
          <option value={TYPED}>Typed…</option>
        </select>
      </label>
      {place < 0 && (
        <>
          <FramePart part="origin" title="Origin" example={spatial ? "(2*t, 0, 0)" : "(2*t, 0)"} />
          <FramePart part="angle" title="Angle" example="0.5*t" />
          {spatial && <FramePart part="axis" title="Axis" example="(0, 0, 1)" />}
        </>
      )}
    </>
  );
}
