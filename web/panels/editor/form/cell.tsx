import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { ScenarioError } from "../../../../src/package/errors.ts";
import type { Proposal } from "../../../../src/package/types.ts";
import type { FormFault } from "../draft/faults.ts";
import { readList } from "../draft/list-text.ts";
import { shown, withValue } from "../draft/paths.ts";
import { beginsModel, declaresSlip, proposalsAt } from "../draft/proposals.ts";
import type { Sheet } from "../draft/sheet.ts";
import { MarkedBox } from "../marked-box.tsx";
import { useEditor, useValue } from "../use-editor.ts";
import { Offers } from "./offers.tsx";
import { Preview, understand } from "./preview.tsx";
import { Fixes, Proposals } from "./readings.tsx";

const READINGS = ["", "This is understood as:", "This has more than one reading. Choose one:"];

export interface CellProps {
  path: string;
  label: string;
  /** A formula by default. A question is not typeset, as an event in it is no formula. */
  kind?: "equation" | "question" | "name" | "text" | "paragraph";
  placeholder?: string;
  /** Emptied, it stays in the scenario as "". Any other is then left out. */
  required?: boolean;
  /** TeX to set before the formula. */
  lead?: string;
  /** Runs on the sheet after each keystroke. */
  tidy?(sheet: Sheet): Sheet;
}

/** The model's fault, if it is at this path, or at the point that this path begins. */
function useFault(path: string, label: string, exactly = false): FormFault | null {
  const { fault, faultBox } = useEditor();
  const place = fault.value?.place;
  const here = path === place || (!exactly && path === `${place}[0]`);
  useLayoutEffect(() => {
    if (!here) return;
    const box = { label };
    faultBox.value = box;
    return () => {
      if (faultBox.peek() === box) faultBox.value = null;
    };
  }, [here, label, faultBox]);
  return here ? fault.value : null;
}

/** While the user types, the last TeX stays, and a new mistake waits for a pause. */
function useReading(text: string, kind: CellProps["kind"]) {
  const { player, names, pending } = useEditor();
  const isKey = kind === "name" && /[[(]/.test(text) && names.value.includes(text);
  const isFormula = isKey || ((!kind || kind === "equation") && text.trim() !== "" && !readList(text));
  const reading = useMemo(
    () => (isFormula ? understand(player.engine, text, names.value, kind === "equation") : ""),
    [isFormula, text, names.value],
  );
  const last = useRef<{ tex: string; mistake?: ScenarioError }>({ tex: "" });
  if (typeof reading === "string") last.current = { tex: reading };
  else if (!pending.value) last.current.mistake = reading;
  return { ...last.current, stale: typeof reading !== "string" };
}

/** The engine's reason as a sentence. One that begins with a name keeps its case. */
function sentence(reason: string): string {
  const opening = /^(this|the|there|an?(?= [a-z]{3,} )(?! cannot)|give|expected|write|one|two)\b/;
  return reason
    .replace(opening, (word) => word.charAt(0).toUpperCase() + word.slice(1))
    .replace(/\w$/, "$&.");
}

function toValue(text: string, { kind, required }: CellProps): unknown {
  if (text === "") return required ? "" : undefined;
  const list = kind ? undefined : readList(text);
  if (list) return list;
  // Only a number that reads back as typed, lest "1.0" turn into "1" under the cursor.
  return !kind && Number.isFinite(Number(text)) && String(Number(text)) === text ? Number(text) : text;
}

/** What a refused text, or the first formula of a model, may mean. It is asked once the typing pauses. */
function useProposals(path: string, text: string, refused: boolean): Proposal[] | ScenarioError {
  const { player, sheet, pending, names } = useEditor();
  const now = sheet.peek() ?? {};
  const asks = text.trim() !== "" && (refused || beginsModel(now, path));
  const last = useRef<Proposal[] | ScenarioError>([]);
  const waits = pending.value;
  last.current = useMemo(() => {
    if (!asks) return [];
    return waits ? last.current : proposalsAt(player.engine, now, path, text);
  }, [asks, waits, path, text, names.value]);
  return last.current;
}

/** One box of the form, with its formula typeset or its mistake explained below it. */
export function Cell(props: CellProps) {
  const { path, kind, lead = "", tidy = (sheet) => sheet } = props;
  const editor = useEditor();
  const text = shown(useValue(path));
  const fault = useFault(path, props.label);
  const contactEvent = kind === "equation" && /\.\s*[a-z]{3,}\s*$/.test(text);
  const { tex, mistake, stale } = useReading(contactEvent ? "" : text, kind);
  const messageId = useId();
  // A box that was empty when the engine looked is unfinished, not wrong.
  const wasEmpty = useMemo(() => text.trim() === "" && !fault?.suspect, [fault]);
  const refusal = (wasEmpty ? undefined : fault?.error) ?? mistake;
  const equation = kind === "equation";
  const proposed = useProposals(path, !kind || equation ? text : "", Boolean(refusal?.span ?? mistake));
  const proposals = Array.isArray(proposed) && !declaresSlip(proposed, refusal) ? proposed : [];
  // A text that is understood is no mistake, unless it is a name that is at fault.
  const understood = proposals.length > 0 && refusal?.code !== "unknown-name";
  const error = understood ? undefined : Array.isArray(proposed) ? refusal : proposed;
  const reason = error && (error === fault?.error ? fault.reason : error.reason);
  const fixes = proposals.length === 0 && error?.formula === text ? error.fixes : [];
  const message = understood ? READINGS[Math.min(proposals.length, 2)] : reason && sentence(reason);
  const box = { path, lead, equation };
  const plain = !lead && /^\s*-?([\d.]*|[a-z])\s*$/i.test(text);
  const cell = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    // What is said about the box in use must not fall below the panel's edge.
    if (cell.current?.matches(":focus-within")) cell.current.scrollIntoView({ block: "nearest" });
  }, [message, tex, fixes.length]);
  return (
    <div class="cell" ref={cell} data-unfinished={fault !== null && wasEmpty}>
      <MarkedBox
        label={props.label}
        place={path}
        text={text}
        span={error?.formula === text ? error.span : undefined}
        placeholder={props.placeholder}
        prose={kind === "text" || kind === "paragraph"}
        multiline={kind === "paragraph"}
        invalid={error !== undefined}
        describedBy={message ? messageId : undefined}
        committed={editor.mended.value === path}
        onText={(typed) => editor.type(path, (sheet) => tidy(withValue(sheet, path, toValue(typed, props))))}
        onLeave={() => editor.leaveBox()}
      />
      {tex && !plain && proposals.length + fixes.length === 0 && <Preview tex={lead + tex} stale={stale} />}
      {message && (
        <div class="cell-message" data-understood={understood}>
          <p id={messageId}>{message}</p>
          <Proposals proposals={proposals} {...box} />
          <Fixes fixes={fixes} {...box} />
          {error && (
            <Offers
              error={error}
              unknowns={fault?.unknowns ?? []}
              from={path}
              second={proposals.length + fixes.length > 0}
            />
          )}
        </div>
      )}
    </div>
  );
}

/** The model's fault, if it is of the whole part at this path, which has no box of its own. */
export function Remark({ path, label }: { path: string; label: string }) {
  const fault = useFault(path, label, true);
  return (
    fault && (
      <p class="cell-message remark" data-place={path} tabIndex={-1}>
        {sentence(fault.reason)}
      </p>
    )
  );
}

interface ChoiceProps {
  path: string;
  label: string;
  /** Values with their names. `undefined` leaves the key out. */
  options: [unknown, string][];
  /** Writes the choice, where more changes than the one value. */
  write?(sheet: Sheet, chosen: unknown): Sheet;
}

export function Choice(props: ChoiceProps) {
  const { path, label, options, write = (sheet, chosen) => withValue(sheet, path, chosen) } = props;
  const editor = useEditor();
  const value = useValue(path);
  const fault = useFault(path, label);
  const known = options.some(([option]) => shown(option) === shown(value));
  const all: ChoiceProps["options"] = known ? options : [...options, [value, shown(value)]];
  return (
    <div class="cell">
      <select
        aria-label={label}
        aria-invalid={fault !== null}
        data-place={path}
        value={shown(value)}
        onChange={({ currentTarget: { selectedIndex } }) =>
          editor.change((sheet) => write(sheet, all[selectedIndex]?.[0]))
        }
      >
        {all.map(([option, name]) => (
          <option key={name} value={shown(option)}>
            {name}
          </option>
        ))}
      </select>
      {fault && <p class="cell-message">{sentence(fault.reason)}</p>}
    </div>
  );
}

/** A caption over a box. The box has its own, fuller label. */
export function Captioned(props: {
  caption: string;
  help?: string;
  wide?: boolean;
  children: ComponentChildren;
}) {
  return (
    <div class="captioned" data-wide-field={props.wide}>
      <span>
        <b>{props.caption}</b> {props.help}
      </span>
      {props.children}
    </div>
  );
}
