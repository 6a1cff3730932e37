import "./amount-box.css";
import { useSignal } from "@preact/signals";
import { useId, useLayoutEffect } from "preact/hooks";
import type { Amount } from "../../src/package/types.ts";
import { ErrorText } from "./error-text.tsx";
import { parseTyped } from "./numbers.ts";
import { typingUndo } from "./typing-undo.ts";

interface AmountBoxProps {
  label: string;
  /** The value in force. */
  text: string;
  readOnly?: boolean;
  /** The value in force is at fault. */
  invalid?: boolean;
  /** Throws to refuse. The typed text then stays, with the reason below it. */
  onCommit(amount: Amount): void;
  /** The typing was accepted or given up. */
  onDone?(): void;
}

/** A box for a number or a formula. Enter or leaving it commits, and Escape takes the typing back. */
export function AmountBox({ label, text, readOnly, invalid, onCommit, onDone }: AmountBoxProps) {
  const draft = useSignal<string | null>(null);
  const error = useSignal<Error | null>(null);
  const errorId = useId();

  function revert() {
    draft.value = null;
    error.value = null;
  }

  function finish() {
    revert();
    onDone?.();
  }

  function commit() {
    try {
      if (draft.value?.trim()) onCommit(parseTyped(draft.value));
      finish();
    } catch (thrown) {
      error.value = thrown as Error;
    }
  }

  // A new value from elsewhere, such as the slider, answers a refusal.
  useLayoutEffect(() => {
    if (error.peek()) revert();
  }, [text]);

  return (
    <>
      <input
        type="text"
        class="amount-box"
        aria-label={label}
        aria-invalid={invalid || error.value !== null}
        aria-describedby={error.value ? errorId : undefined}
        readOnly={readOnly}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        value={draft.value ?? text}
        onInput={(event) => {
          draft.value = event.currentTarget.value;
        }}
        {...typingUndo(draft.value, revert)}
        onBlur={commit}
        onKeyDown={({ key }) => {
          if (key === "Enter") commit();
          if (key === "Escape") finish();
        }}
      />
      {error.value && (
        <p class="amount-error" id={errorId} role="alert">
          <ErrorText error={error.value} brief />
        </p>
      )}
    </>
  );
}
