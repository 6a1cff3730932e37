import "./marked-box.css";
import type { Span } from "../../../src/package/errors.ts";

interface MarkedBoxProps {
  label: string;
  text: string;
  /** The stretch to underline. */
  span?: Span;
  /** Names the box, so that the focus can be sent to it. */
  place: string;
  placeholder?: string;
  prose?: boolean;
  multiline?: boolean;
  invalid?: boolean;
  describedBy?: string;
  /** The text was put there by a button, so undo is the page's and not the box's. */
  committed?: boolean;
  onText(text: string): void;
  onLeave(): void;
}

/** A text box that grows with its text. An unseen copy behind it sets its height, and carries the underline. */
export function MarkedBox({ text, span, prose, multiline, ...box }: MarkedBoxProps) {
  return (
    <div class="marked-box" data-prose={prose}>
      <div class="marked-copy" aria-hidden="true">
        {span ? text.slice(0, span.start) : text}
        {span && <mark>{text.slice(span.start, span.end) || "\u00a0"}</mark>}
        {span && text.slice(span.end)}
        {"\u200b"}
      </div>
      <textarea
        rows={1}
        data-place={box.place}
        data-committed={box.committed}
        aria-label={box.label}
        aria-multiline={multiline === true}
        aria-invalid={box.invalid}
        aria-describedby={box.describedBy}
        placeholder={box.placeholder}
        autocomplete="off"
        autocapitalize={prose ? "sentences" : "off"}
        spellcheck={prose === true}
        value={text}
        onInput={(event) => box.onText(event.currentTarget.value)}
        onBlur={box.onLeave}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || event.shiftKey || event.isComposing || multiline) return;
          event.preventDefault();
          box.onLeave();
        }}
      />
    </div>
  );
}
