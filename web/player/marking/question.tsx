import { useSignal } from "@preact/signals";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import type { AnswerDetail } from "../../../src/package/analysis-types.ts";
import type { CoreEngine } from "../../../src/package/engine-core.ts";
import { ScenarioError } from "../../../src/package/errors.ts";
import { type Ask, marginOf, numberInUnit } from "../../../src/package/marking.ts";
import { asError } from "../../store/errors.ts";
import { Button } from "../../ui/button.tsx";
import { formatNumber, parseTyped } from "../../ui/numbers.ts";
import { Subscripted } from "../../ui/subscripted.tsx";
import { symbolText, unitText } from "../../ui/symbols.ts";
import { usePlayer } from "../context.tsx";

export interface Mark {
  name: string;
  typed: string;
  /** What was typed, as a number of `unit`. */
  value: number;
  unit: string;
  correct: boolean;
  /** Counts this question's marks, from 1. */
  attempt: number;
}

interface Verdict {
  tone: "right" | "wrong" | "unread" | "waiting";
  text: string;
}

export const titleOf = (engine: CoreEngine, { name, label }: AnswerDetail) =>
  label || symbolText({ name, glyph: engine.readName(name).glyph });

interface QuestionProps {
  ask: Ask;
  detail: AnswerDetail;
  /** NaN if it has no value, and null while it is being found. */
  right: number | null;
  /** Where questions take turns, whether it is this one's. Its title then stands elsewhere. */
  turn?: boolean;
  onMark(mark: Mark): void;
}

export function Question({ ask, detail, right, turn, onMark }: QuestionProps) {
  const { engine } = usePlayer();
  const id = useId();
  const typed = useSignal("");
  const verdict = useSignal<Verdict | null>(null);
  const attempts = useRef(0);
  const { name, unit, reason } = detail;
  const withUnit = (value: number) => `${formatNumber(value, 6)} ${unitText(unit)}`.trim();

  function judge(): Verdict {
    if (typed.value.trim() === "") return { tone: "unread", text: "Type a number first." };
    if (right === null) return { tone: "waiting", text: "Checking…" };
    if (!Number.isFinite(right)) return { tone: "unread", text: `This has no answer: ${reason}` };
    try {
      const value = numberInUnit(engine, parseTyped(typed.value), unit);
      const correct = Math.abs(value - right) <= marginOf(engine, ask, detail, right);
      onMark({ name, typed: typed.value, value, unit, correct, attempt: ++attempts.current });
      const margin = Object.hasOwn(ask.within, name)
        ? withUnit(marginOf(engine, ask, detail, right))
        : `${formatNumber(100 * ask.tolerance)}%`;
      return correct
        ? { tone: "right", text: `Correct: ${withUnit(value)} is within ${margin}.` }
        : { tone: "wrong", text: `Not yet: ${withUnit(value)} is off by more than ${margin}.` };
    } catch (thrown) {
      const why = thrown instanceof ScenarioError ? thrown.brief : asError(thrown).message;
      return { tone: "unread", text: `Not marked: ${why}` };
    }
  }

  function check() {
    verdict.value = judge();
  }

  // A verdict holds only for the values that it was given for.
  useLayoutEffect(() => {
    if (verdict.peek()?.tone === "waiting") check();
    else verdict.value = null;
  }, [right]);

  // No form element, as a sandboxed frame may not submit one.
  return (
    <div class="marking-question" data-question={name} hidden={turn === false}>
      <label for={id} class={turn ? "visually-hidden" : undefined}>
        <Subscripted text={titleOf(engine, detail)} />
      </label>
      <div class="marking-entry">
        <input
          id={id}
          type="text"
          maxLength={200}
          autocomplete="off"
          autocapitalize="off"
          spellcheck={false}
          enterKeyHint="done"
          placeholder="Your answer"
          aria-describedby={`${id}-unit`}
          aria-invalid={verdict.value?.tone === "unread"}
          value={typed.value}
          onInput={(event) => {
            typed.value = event.currentTarget.value;
            verdict.value = null;
          }}
          onKeyDown={(event) => event.key === "Enter" && !event.isComposing && check()}
        />
        <span id={`${id}-unit`} title="Or type another unit after the number">
          {unitText(unit)}
        </span>
        <Button kind="primary" once onClick={check}>
          Check
        </Button>
      </div>
      <p role="status" data-tone={verdict.value?.tone}>
        {verdict.value?.text}
      </p>
    </div>
  );
}
