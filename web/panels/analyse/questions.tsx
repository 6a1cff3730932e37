import { useSignal } from "@preact/signals";
import { Fragment } from "preact";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { ScenarioError } from "../../../src/package/errors.ts";
import type { Scenario } from "../../../src/package/types.ts";
import { usePlayer } from "../../player/context.tsx";
import { ASK } from "../../store/ask.ts";
import { errorOf } from "../../store/errors.ts";
import type { Player } from "../../store/player.ts";
import { fieldsOf } from "../../store/view.ts";
import { Button } from "../../ui/button.tsx";
import { ErrorText } from "../../ui/error-text.tsx";
import { MAX_TEXT } from "./setting.ts";

const CROSS = "M7 7l10 10M17 7 7 17";
const BOXES = { formula: "Question", name: "Name", unit: "Unit", label: "Label" };
const BLANK = { formula: "", name: "", unit: "", label: "" };
type Draft = typeof BLANK;

/** Throws if the engine refuses them, and the document stays. */
function setAnswers({ engine, doc }: Player, entries: [string, unknown][]) {
  doc.edit(({ answers: _, ...rest }) => {
    if (entries.length === 0) return rest;
    const changed = { ...rest, answers: Object.fromEntries(entries) } as Scenario;
    engine.answersJob(changed).dispose();
    return changed;
  });
}

function freeName(taken: string[]): string {
  let number = 1;
  while (taken.includes(`answer${number}`)) number++;
  return `answer${number}`;
}

function boxAtFault(error: Error): keyof Draft {
  return error instanceof ScenarioError && error.code === "name" ? "name" : "formula";
}

function QuestionForm({ entries, onDone }: { entries: [string, unknown][]; onDone(): void }) {
  const player = usePlayer();
  const id = useId();
  const form = useRef<HTMLFormElement>(null);
  const draft = useSignal(BLANK);
  const refusal = useSignal<{ box: keyof Draft; error: Error } | null>(null);
  const focus = (box: keyof Draft) => form.current?.querySelector<HTMLElement>(`[name="${box}"]`)?.focus();
  useLayoutEffect(() => focus("formula"), []);
  const names = entries.map(([name]) => name);
  const position = player.run.description.value?.mainPosition ?? "x";
  const hints: Partial<Draft> = { formula: `such as highest(${position})`, name: freeName(names) };

  function refuse(box: keyof Draft, error: Error) {
    refusal.value = { box, error };
    focus(box);
  }

  function add(event: Event) {
    event.preventDefault();
    const { formula, name: typed, ...display } = draft.value;
    const name = typed.trim() || freeName(names);
    if (names.includes(name)) return refuse("name", new Error(`There is already an answer named ${name}.`));
    const given = Object.entries(display).flatMap(([key, text]) => (text.trim() ? [[key, text.trim()]] : []));
    const answer = given.length > 0 ? { formula, ...Object.fromEntries(given) } : formula;
    const error = errorOf(() => setAnswers(player, [...entries, [name, answer]]));
    return error ? refuse(boxAtFault(error), error) : onDone();
  }

  return (
    <form
      class="analyse-fields"
      ref={form}
      onSubmit={add}
      onKeyDown={({ key }) => key === "Escape" && onDone()}
    >
      {(Object.keys(BOXES) as (keyof Draft)[]).map((box) => {
        const error = refusal.value?.box === box ? refusal.value.error : undefined;
        return (
          <Fragment key={box}>
            <label for={`${id}-${box}`}>{BOXES[box]}</label>
            <input
              type="text"
              id={`${id}-${box}`}
              name={box}
              value={draft.value[box]}
              placeholder={hints[box]}
              maxLength={MAX_TEXT}
              aria-invalid={error !== undefined}
              aria-describedby={error && `${id}-refusal`}
              autocomplete="off"
              autocapitalize="off"
              spellcheck={false}
              onInput={({ currentTarget }) => {
                draft.value = { ...draft.value, [box]: currentTarget.value };
              }}
            />
            {error && (
              <p class="amount-error" id={`${id}-refusal`} role="alert">
                <ErrorText error={error} place="" />
              </p>
            )}
          </Fragment>
        );
      })}
      <p class="analyse-note">
        A formula of parameters and of initial(f), final(f), highest(f), lowest(f), mean(f), period(f),
        count(EVENT), at(EVENT, f) and before(EVENT, f).
      </p>
      <button type="submit" class="button button-primary">
        Add
      </button>
      <Button onClick={onDone}>Cancel</Button>
    </form>
  );
}

/** Adds and removes the scenario's `answers`, of a built-in too. */
export function Questions() {
  const player = usePlayer();
  const section = useRef<HTMLElement>(null);
  const adding = useSignal(false);
  const refusal = useSignal<Error | null>(null);
  const { answers } = player.doc.scenario.value;
  // A student who is being asked is not shown the working.
  if (player.view.get(ASK)) return null;
  const entries = Object.entries(fieldsOf(answers));

  function showForm(shown: boolean) {
    [adding.value, refusal.value] = [shown, null];
    if (!shown) section.current?.focus();
  }

  function remove(name: string) {
    const others = entries.filter(([other]) => other !== name);
    refusal.value = errorOf(() => setAnswers(player, others));
    if (!refusal.value) section.current?.focus();
  }

  return (
    <section class="analyse-questions" aria-label="Questions" ref={section} tabIndex={-1}>
      <h2 class="section-title">Questions</h2>
      {entries.map(([name, answer]) => (
        <div key={name} class="analyse-question">
          <code>{`${name} = ${fieldsOf(answer).formula ?? answer}`}</code>
          <Button
            kind="quiet"
            icon={CROSS}
            label={`Remove the question ${name}`}
            once
            onClick={() => remove(name)}
          />
        </div>
      ))}
      {refusal.value && (
        <p class="amount-error" role="alert">
          It cannot be removed. <ErrorText error={refusal.value} />
        </p>
      )}
      {adding.value ? (
        <QuestionForm entries={entries} onDone={() => showForm(false)} />
      ) : (
        <Button onClick={() => showForm(true)}>Add a question</Button>
      )}
    </section>
  );
}
