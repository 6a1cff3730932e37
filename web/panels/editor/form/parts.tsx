import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { isObject, type JsonObject } from "../../../../src/package/json.ts";
import { fieldsOf } from "../../../store/view.ts";
import { Button } from "../../../ui/button.tsx";
import { Icon } from "../../../ui/icon.tsx";
import { identityOf, isWithin, itemsOf, withItem, withValue } from "../draft/paths.ts";
import type { Sheet } from "../draft/sheet.ts";
import { PLUS } from "../entry.tsx";
import { useEditor, useValue } from "../use-editor.ts";

const CROSS = "M7 7l10 10M17 7 7 17";
const CHEVRON = "M9.5 6.5 15 12l-5.5 5.5";
const DOTS = "M5.5 12h1M11.5 12h1M17.5 12h1";

/** Whether a fold is open. It opens by itself when the fault, or the focus, is bound for one of `paths`. */
function useOpen(paths: string[], atFirst = false) {
  const { fault, wanted } = useEditor();
  const open = useSignal(atFirst);
  const needed = [fault.value?.place, wanted.value].some(
    (place) => place && paths.some((path) => isWithin(place, path)),
  );
  useLayoutEffect(() => {
    if (needed) open.value = true;
  }, [needed, wanted.value]);
  const toggle = () => {
    open.value = !open.value;
  };
  return [open.value, toggle] as const;
}

interface SectionProps {
  title: string;
  hint?: string;
  children: ComponentChildren;
}

export function Section({ title, hint, children }: SectionProps) {
  return (
    <section class="editor-section">
      <div class="editor-heading">
        <h2 class="section-title">{title}</h2>
        {hint && <p class="editor-hint">{hint}</p>}
      </div>
      {children}
    </section>
  );
}

interface FoldProps extends SectionProps {
  /** The paths of the boxes inside. */
  holds: string[];
  /** A word on what is inside, beside the title. */
  summary?: string | number;
  open?: boolean;
}

export function Fold({ title, hint, holds, summary, open: atFirst, children }: FoldProps) {
  const [open, toggle] = useOpen(holds, atFirst);
  return (
    <div class="fold">
      <button type="button" class="fold-toggle" aria-expanded={open} onClick={toggle}>
        <Icon path={CHEVRON} />
        {title} {summary ? <span class="fold-summary">{summary}</span> : null}
      </button>
      {open && (
        <div class="editor-section fold-body">
          {hint && <p class="editor-hint">{hint}</p>}
          {children}
        </div>
      )}
    </div>
  );
}

export interface RowPlace {
  path: string;
  /** Such as "Parameter 2". */
  label: string;
  row: JsonObject;
}

interface RowsProps {
  path: string;
  /** What one row is, capitalised. */
  noun: string;
  /** The row that the list is inside, such as "Event 2". */
  of?: string;
  /** A new row. Without it there is no button to add one. */
  fresh?: unknown;
  /** Removes a row, where more changes than the list. */
  remove?(sheet: Sheet, index: number): Sheet;
  children(place: RowPlace): ComponentChildren;
  /** The boxes behind a row's "More" button, and their keys. */
  more?: { keys: string[]; render(place: RowPlace): ComponentChildren };
}

function Row({ place, index, list }: { place: RowPlace; index: number; list: RowsProps }) {
  const editor = useEditor();
  const [open, toggle] = useOpen(list.more?.keys.map((key) => `${place.path}.${key}`) ?? []);
  const name = place.label.toLowerCase();

  function remove() {
    editor.change((sheet) => list.remove?.(sheet, index) ?? withValue(sheet, place.path, undefined));
    editor.wanted.value = `add ${list.path}`;
  }

  return (
    <div class="row">
      <div class="row-main">{list.children(place)}</div>
      {list.more && (
        <button
          type="button"
          class="button button-quiet button-icon"
          aria-label={`More about ${name}`}
          title="More"
          aria-expanded={open}
          onClick={toggle}
        >
          <Icon path={DOTS} />
        </button>
      )}
      <Button kind="quiet" icon={CROSS} label={`Remove ${name}`} once onClick={remove} />
      {open && <div class="row-more field-grid">{list.more?.render(place)}</div>}
    </div>
  );
}

export function AddButton(props: {
  place: string;
  label?: string;
  onClick(): void;
  children: ComponentChildren;
}) {
  return (
    <button
      type="button"
      class="button button-quiet row-add"
      aria-label={props.label}
      data-place={props.place}
      onClick={props.onClick}
    >
      <Icon path={PLUS} />
      {props.children}
    </button>
  );
}

interface TickProps {
  label: string;
  checked: boolean;
  onChange(checked: boolean): void;
  children: ComponentChildren;
}

export function Tick({ label, checked, onChange, children }: TickProps) {
  return (
    <label class="editor-tick">
      <input
        type="checkbox"
        aria-label={label}
        checked={checked}
        onChange={(event) => onChange(event.currentTarget.checked)}
      />
      <span>{children}</span>
    </label>
  );
}

export function Rows(list: RowsProps) {
  const { path, noun, fresh } = list;
  const editor = useEditor();
  const items = itemsOf(useValue(path));
  const owner = list.of ? ` of ${list.of.toLowerCase()}` : "";

  function add() {
    editor.change((sheet) => withItem(sheet, path, structuredClone(fresh)));
    editor.wanted.value = `${path}[${items.length}]`;
  }

  return (
    <>
      {items.map((item, i) => (
        <Row
          key={isObject(item) ? identityOf(item) : i}
          place={{ path: `${path}[${i}]`, label: `${noun} ${i + 1}${owner}`, row: fieldsOf(item) }}
          index={i}
          list={list}
        />
      ))}
      {fresh !== undefined && (
        <AddButton place={`add ${path}`} onClick={add}>
          Add {noun.toLowerCase()}
        </AddButton>
      )}
    </>
  );
}
