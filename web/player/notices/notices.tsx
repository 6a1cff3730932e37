import "./notices.css";
import { useComputed } from "@preact/signals";
import { fieldsOf } from "../../store/view.ts";
import { ErrorText } from "../../ui/error-text.tsx";
import { Notice } from "../../ui/notice.tsx";
import { formatNumber } from "../../ui/numbers.ts";
import { usePlayer } from "../context.tsx";

const MAX_KEYS_SHOWN = 8;

/** What the user must know about this run: errors, warnings, and why it ended. */
export function Notices({ hideError }: { hideError?: boolean }) {
  const { run, links, kept, picture, doc } = usePlayer();
  // The time of the end may be the very answer that is asked for.
  const asks = useComputed(() => Boolean(fieldsOf(doc.scenario.value.view).ask));
  const hasMotion = useComputed(() => run.motion.value !== null);
  const state = links.state.value;
  const unknown = state.status === "open" ? state.unknown : [];
  const { value: error } = run.error;
  const { value: stopped } = run.stopped;
  return (
    <div class="notices" aria-live="polite">
      {error && !hideError && (
        <Notice
          kind="error"
          title={hasMotion.value ? "Showing the last good version." : "This scenario cannot run."}
        >
          <ErrorText error={error} />
        </Notice>
      )}
      {stopped && (
        <Notice kind="warning" title="Stopped early.">
          {stopped}
        </Notice>
      )}
      {!stopped && Number.isFinite(run.end.value) && !asks.value && (
        <Notice kind="info" title="Ends at an event.">
          The motion stops at t = {formatNumber(run.end.value, 6)} s.
        </Notice>
      )}
      {kept.looks.value.map(({ place, style, label }) => {
        const refusal = kept.runs[place]?.error.value;
        const title = `${style === "ghost" ? "The ghost" : `“${label}”`} cannot run.`;
        return (
          refusal &&
          !error && (
            <Notice key={place} kind="warning" title={title}>
              <ErrorText error={refusal} />
            </Notice>
          )
        );
      })}
      {picture.frameError.value && (
        <Notice kind="warning" title="The view stays at rest.">
          <ErrorText error={picture.frameError.value} />
        </Notice>
      )}
      {run.warnings.value.map((warning) => (
        <Notice key={warning} kind="warning" title="Warning.">
          {warning}
        </Notice>
      ))}
      {unknown.length > 0 && (
        <Notice kind="warning" title="Part of the link was not understood.">
          These keys had no effect: <code>{unknown.slice(0, MAX_KEYS_SHOWN).join(", ")}</code>
          {unknown.length > MAX_KEYS_SHOWN && " and more"}. A parameter is set as <code>p.NAME=1</code>, and
          an initial value as <code>i.NAME=1</code>.
        </Notice>
      )}
    </div>
  );
}
