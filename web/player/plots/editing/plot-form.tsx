import "./plot-form.css";
import { useSignal } from "@preact/signals";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { Button } from "../../../ui/button.tsx";
import { ErrorText } from "../../../ui/error-text.tsx";
import { typingUndo } from "../../../ui/typing-undo.ts";
import { MAX_CURVES, MAX_TEXT, type PlotSpec, pairsOf, withoutUndefined } from "../plot-spec.ts";
import type { PlotStore } from "../plot-store.ts";

const FLAGS = [
  ["log", "Log axis"],
  ["change", "Change since t = 0"],
  ["equal", "Equal scales"],
] as const;

interface FieldProps {
  label: string;
  text: string;
  placeholder?: string;
  list?: string;
  error?: Error;
  onCommit(text: string): void;
}

/** It commits on Enter or on leaving, and keeps what is being typed whatever renders meanwhile. */
function Field({ label, text, placeholder, list, error, onCommit }: FieldProps) {
  const id = useId();
  const draft = useSignal<string | null>(null);
  function revert() {
    draft.value = null;
  }
  function commit() {
    const typed = draft.value;
    revert();
    if (typed !== null) onCommit(typed.trim());
  }
  return (
    <>
      <label for={id}>{label}</label>
      <input
        id={id}
        type="text"
        list={list}
        value={draft.value ?? text}
        placeholder={placeholder}
        maxLength={MAX_TEXT}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        aria-invalid={!!error}
        aria-describedby={error && `${id}-error`}
        onInput={({ currentTarget }) => {
          draft.value = currentTarget.value;
        }}
        {...typingUndo(draft.value, revert)}
        onChange={commit}
        onBlur={commit}
      />
      {error && (
        <p class="visually-hidden" id={`${id}-error`}>
          <ErrorText error={error} brief />
        </p>
      )}
    </>
  );
}

/** An empty formula removes its curve, unless that is the last. */
function withCurve(spec: PlotSpec, index: number, change: { x?: string; y?: string }): Partial<PlotSpec> {
  const pairs = pairsOf(spec);
  pairs[index] = { x: pairs.at(-1)?.x ?? "t", y: "", ...pairs[index], ...change };
  const kept = pairs.filter(({ y }) => y);
  if (kept.length === 0) return {};
  return { y: kept.map(({ y }) => y), x: Array.isArray(spec.x) ? kept.map(({ x }) => x || "t") : spec.x };
}

interface PlotFormProps {
  store: PlotStore;
  spec: PlotSpec;
  onChange(spec: PlotSpec): void;
  onClose(): void;
}

function ColumnNames({ store, id }: { store: PlotStore; id: string }) {
  const { columns = [], coordinates = [], states = [] } = store.context.peek()?.description ?? {};
  const rates = [...coordinates, ...states].map(({ rate }) => ({ name: rate, label: "" }));
  return (
    <datalist id={id}>
      {[...columns, ...rates].map(({ name, label }) => (
        <option key={name} value={name} label={label || undefined} />
      ))}
    </datalist>
  );
}

export function PlotForm({ store, spec, onChange, onClose }: PlotFormProps) {
  const form = useRef<HTMLFormElement>(null);
  const list = useId();
  useLayoutEffect(() => {
    const first = form.current?.querySelector("input");
    first?.focus();
    first?.select();
  }, []);
  const change = (keys: Partial<PlotSpec>) => onChange(withoutUndefined({ ...spec, ...keys }));
  const formula = (label: string, text: string, placeholder: string, onCommit: (text: string) => void) => (
    <Field
      key={label}
      {...{ label, text, placeholder, list, onCommit }}
      error={store.errors.value.get(text)}
    />
  );
  const { x = "" } = spec;
  const rows = [...spec.y, ""].slice(0, MAX_CURVES);
  return (
    <form
      class="plot-form"
      ref={form}
      aria-label="Plot settings"
      onSubmit={(event) => event.preventDefault()}
    >
      {rows.flatMap((text, i) => [
        formula(`Curve ${i + 1}`, text, "a column or formula", (y) => change(withCurve(spec, i, { y }))),
        Array.isArray(x) &&
          text &&
          formula(`${i + 1} against`, x[i] ?? "", "t", (typed) => change(withCurve(spec, i, { x: typed }))),
      ])}
      {typeof x === "string" && formula("Against", x, "t", (typed) => change({ x: typed || undefined }))}
      <Field
        label="Title"
        text={spec.title ?? ""}
        onCommit={(title) => change({ title: title || undefined })}
      />
      <div class="plot-flags">
        {FLAGS.filter(([key]) => key !== "equal" || x).map(([key, label]) => (
          <label key={key}>
            <input
              type="checkbox"
              checked={!!spec[key]}
              onChange={({ currentTarget }) => change({ [key]: currentTarget.checked || undefined })}
            />
            {label}
          </label>
        ))}
        <Button onClick={onClose}>Done</Button>
      </div>
      <ColumnNames store={store} id={list} />
    </form>
  );
}
