import { untracked, useSignal, useSignalEffect } from "@preact/signals";
import type { TargetedClipboardEvent } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { usePlayer } from "../../player/context.tsx";
import { DATA } from "../../player/measured/setting.ts";
import { Button } from "../../ui/button.tsx";
import { Notice } from "../../ui/notice.tsx";
import { adoptTable } from "./edits.ts";
import { deskOf } from "./entry.ts";
import { startReading } from "./reading.ts";

const PASTED = "Pasted table";
/** A box takes seconds to lay out a text much longer than this. */
const BOX_LIMIT = 200_000;

/** The ways in: a dropped file, a chosen one, and pasted or typed text. */
export function TableSource() {
  const player = usePlayer();
  const loaded = player.view.get(DATA) !== undefined;
  const state = useSignal<{ title: string; refusal?: string } | null>(null);
  const typed = useSignal("");
  const chooser = useRef<HTMLInputElement>(null);
  const cancel = useRef<(() => void) | null>(null);
  useEffect(() => () => cancel.current?.(), []);

  function stop() {
    cancel.current?.();
    state.value = null;
  }

  function read(source: File | string) {
    stop();
    const isText = typeof source === "string";
    const title = isText ? PASTED : source.name;
    state.value = { title };
    cancel.current = startReading(source, (reply) => {
      if ("refusal" in reply) {
        state.value = { title, refusal: reply.refusal };
        return;
      }
      state.value = null;
      adoptTable(player, title, reply);
      // A text with a fault stays in the box, to be mended.
      if (typed.peek() === source && reply.columns.every(({ fault }) => !fault)) typed.value = "";
    });
  }

  useSignalEffect(() => {
    const { dropped } = deskOf(player);
    const file = dropped.value;
    if (!file) return;
    dropped.value = null;
    untracked(() => read(file));
  });

  function onPaste(event: TargetedClipboardEvent<HTMLTextAreaElement>) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const { value, selectionStart, selectionEnd } = event.currentTarget;
    const kept = value.slice(0, selectionStart) + value.slice(selectionEnd);
    // A piece of a table that is being typed is pasted as usual.
    if (kept.trim() || !/[\r\n]/.test(text.trim())) return;
    event.preventDefault();
    typed.value = text.length <= BOX_LIMIT ? text : "";
    read(text);
  }

  const { title, refusal } = state.value ?? {};
  return (
    <section class="data-source" aria-label="Open a table">
      {!loaded && (
        <p>
          Compare this model with your own readings, and fit its values to them. Drop a table anywhere on the
          page, choose its file, or paste it. It needs a column of times. Nothing is uploaded.
        </p>
      )}
      <div class="data-row">
        <Button kind={loaded ? "plain" : "primary"} onClick={() => chooser.current?.click()}>
          Choose a file…
        </Button>
        <textarea
          aria-label="Paste a table"
          placeholder="Paste a table"
          rows={typed.value ? 6 : 1}
          data-filled={typed.value !== ""}
          wrap="off"
          autocapitalize="off"
          spellcheck={false}
          value={typed.value}
          onPaste={onPaste}
          onInput={(event) => {
            typed.value = event.currentTarget.value;
          }}
        />
        {typed.value.trim() && <Button onClick={() => read(typed.value)}>Read the text</Button>}
      </div>
      <input
        type="file"
        hidden
        ref={chooser}
        onChange={({ currentTarget }) => {
          const file = currentTarget.files?.[0];
          if (file) read(file);
          // So that the same file can be chosen again, once it is mended.
          currentTarget.value = "";
        }}
      />
      {title !== undefined && refusal === undefined && (
        <div class="data-row">
          <span role="status">Reading {title}…</span>
          <Button onClick={stop}>Stop reading</Button>
        </div>
      )}
      {refusal !== undefined && (
        <Notice kind="error" title={`${title} cannot be read:`}>
          {refusal}
        </Notice>
      )}
    </section>
  );
}
