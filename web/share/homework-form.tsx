import "./homework-form.css";
import { type Signal, useComputed, useSignal } from "@preact/signals";
import { useId, useLayoutEffect, useRef } from "preact/hooks";
import { homeworkJob } from "../../src/package/homework.ts";
import { splitRanges } from "../../src/package/homework-draw.ts";
import type { HomeworkOptions, HomeworkResult } from "../../src/package/homework-types.ts";
import { DEFAULT_TOLERANCE } from "../../src/package/marking.ts";
import { checkTableSize, textOfTable } from "../../src/package/read-table.ts";
import { findSeparator } from "../../src/package/table-rows.ts";
import { usePlayer } from "../player/context.tsx";
import { ASK } from "../store/ask.ts";
import { EMBED, withEmbed } from "../store/embed.ts";
import { asError } from "../store/errors.ts";
import { fieldsOf } from "../store/view.ts";
import { Button } from "../ui/button.tsx";
import { ErrorText } from "../ui/error-text.tsx";
import { Notice } from "../ui/notice.tsx";
import { formatNumber } from "../ui/numbers.ts";
import type { EmbedDraft } from "./embed-draft.ts";
import { type HomeworkDraft, homeworkDraft } from "./homework-draft.ts";
import { HomeworkKey } from "./homework-key.tsx";
import { Tick } from "./parts.tsx";
import type { Site } from "./public-address.tsx";

const numberOf = (typed: string) => Number(typed.replace(",", ".").replace(/%\s*$/, ""));

function optionsOf({ list, count, vary, seed, tolerance, embed }: HomeworkDraft): HomeworkOptions {
  const share = numberOf(tolerance) / 100;
  if (tolerance.trim() && !(share > 0 && share < 1))
    throw new Error("The tolerance must be between 0 and 100%.");
  return {
    ...(list.trim() ? { table: list } : { count: numberOf(count) }),
    vary: splitRanges(vary),
    seed: numberOf(seed),
    tolerance: tolerance.trim() ? Number(share.toPrecision(12)) : undefined,
    embed,
  };
}

function Progress({ share }: { share: Signal<number> }) {
  const percent = useComputed(() => Math.floor(100 * share.value)).value;
  return <progress max={100} value={percent} aria-label="Progress of the links" />;
}

export function HomeworkForm({ site, draft: embedDraft }: { site: Site; draft: EmbedDraft }) {
  const player = usePlayer();
  const { engine, doc, jobs, run, view } = player;
  const draft = homeworkDraft(player);
  const outcome = useSignal<HomeworkResult | Error | null>(null);
  const stop = useSignal<(() => void) | null>(null);
  const share = useSignal(0);
  const picker = useRef<HTMLInputElement>(null);
  const hint = useId();
  const address = site.published ?? site.here;

  // A table that no longer fits the boxes must not be handed out.
  useLayoutEffect(() => {
    outcome.value = null;
    return () => stop.peek()?.();
  }, [draft.value, address]);

  function change(changes: Partial<HomeworkDraft>) {
    draft.value = { ...draft.value, ...changes };
  }

  function make() {
    const { locked, hidden } = embedDraft.settings.value;
    const scenario = withEmbed(doc.scenario.value, { ...view.get(EMBED), locked, hidden });
    const job = homeworkJob(engine, scenario, {
      ...optionsOf(draft.value),
      site: /^https?:/.test(address) ? address : undefined,
    });
    const cancel = jobs.start((milliseconds) => {
      try {
        const done = job.advance(milliseconds);
        share.value = job.progress;
        if (!done) return false;
        outcome.value = job.result();
      } catch (thrown) {
        outcome.value = asError(thrown);
      }
      stop.peek()?.();
      return true;
    });
    stop.value = () => {
      cancel();
      job.dispose();
      stop.value = null;
    };
  }

  async function attempt(action: () => unknown) {
    outcome.value = null;
    share.value = 0;
    try {
      await action();
    } catch (thrown) {
      outcome.value = asError(thrown);
    }
  }

  function openFile(file: File | undefined) {
    if (!file) return;
    attempt(async () => {
      checkTableSize(file.size);
      change({ list: textOfTable(new Uint8Array(await file.arrayBuffer())) });
    });
  }

  function onDrag(event: DragEvent) {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.type === "drop") openFile(event.dataTransfer.files[0]);
  }

  // The whole dialog takes a file, since the page behind it would open one as something else.
  useLayoutEffect(() => {
    const dialog = picker.current?.closest("dialog");
    const types = ["dragover", "drop"] as const;
    for (const type of types) dialog?.addEventListener(type, onDrag);
    return () => {
      for (const type of types) dialog?.removeEventListener(type, onDrag);
    };
  }, []);

  if (Object.keys(fieldsOf(doc.scenario.value.answers)).length === 0) {
    return (
      <Notice kind="info" title="This scenario has no answers yet.">
        Homework gives each student a link with values of their own, which asks for the scenario’s answers.
        Add some under Edit.
      </Notice>
    );
  }

  const box = (key: "count" | "vary" | "seed" | "tolerance", label: string, placeholder = "") => (
    <label class={`homework-${key}`}>
      {label}
      <input
        type="text"
        inputMode={key === "vary" ? "text" : "decimal"}
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        placeholder={placeholder}
        value={draft.value[key]}
        onInput={(event) => change({ [key]: event.currentTarget.value })}
      />
    </label>
  );
  const names = run.description.value?.parameters.map(({ name }) => name) ?? [];
  const [example = run.description.value?.initial[0]?.name ?? "v"] = names;
  return (
    <>
      <div class="homework-list">
        <textarea
          aria-label="Class list"
          aria-describedby={hint}
          rows={4}
          wrap="off"
          spellcheck={false}
          placeholder={`Drop or paste a class list:\nName, ${example}\nAda, 12.5`}
          value={draft.value.list}
          onInput={(event) => change({ list: event.currentTarget.value })}
        />
        <p id={hint} class="share-hint">
          A column named like a parameter
          {names.length > 0 && ` (${names.slice(0, 6).join(", ")}${names.length > 6 ? ", …" : ""})`} or a
          start value sets it. The list stays on this computer.
        </p>
        <Button onClick={() => picker.current?.click()}>Open a file</Button>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ currentTarget }) => {
            openFile(currentTarget.files?.[0]);
            currentTarget.value = "";
          }}
        />
      </div>
      <div class="homework-boxes">
        {box("vary", "Draw values from ranges", `${example}=10:30, or with a step ${example}=10:30:0.5`)}
        {!draft.value.list.trim() && box("count", "Students")}
        {box("seed", "Seed")}
        {box(
          "tolerance",
          "Tolerance, %",
          formatNumber(100 * (view.get(ASK)?.tolerance ?? DEFAULT_TOLERANCE)),
        )}
      </div>
      <div class="share-row">
        {stop.value ? (
          <Progress share={share} />
        ) : (
          <Tick checked={draft.value.embed} onChange={(embed) => change({ embed })}>
            Open in the compact player
          </Tick>
        )}
        <Button
          kind={outcome.value && !(outcome.value instanceof Error) ? "plain" : "primary"}
          once
          onClick={() => (stop.value ? stop.value() : attempt(make))}
        >
          {stop.value ? "Stop" : "Make links"}
        </Button>
      </div>
      {outcome.value instanceof Error ? (
        <Notice kind="error" title="There are no links.">
          <ErrorText error={outcome.value} brief />
        </Notice>
      ) : (
        outcome.value && (
          <HomeworkKey result={outcome.value} semicolons={findSeparator(draft.value.list) === ";"} />
        )
      )}
    </>
  );
}
