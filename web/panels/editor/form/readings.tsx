import "./readings.css";
import type { ComponentChildren } from "preact";
import { useId } from "preact/hooks";
import type { Fix } from "../../../../src/package/errors.ts";
import type { Proposal } from "../../../../src/package/types.ts";
import { Tex } from "../../../ui/tex.tsx";
import { withValue } from "../draft/paths.ts";
import { beginsModel, newNames, withProposal } from "../draft/proposals.ts";
import type { Sheet } from "../draft/sheet.ts";
import { useEditor } from "../use-editor.ts";
import { Preview, understand } from "./preview.tsx";

const LEADS: Record<string, string> = { "model.lagrangian": "L = ", "model.hamiltonian": "H = " };
const MOST_NAMES = 6;

/** A box's place, and how its formula is typeset. */
interface Box {
  path: string;
  lead: string;
  equation: boolean;
}

function useTex(equation: boolean, more: string[] = []) {
  const { player, names } = useEditor();
  return (formula: string) => {
    const tex = understand(player.engine, formula, [...names.value, ...more], equation);
    return typeof tex === "string" ? tex : "";
  };
}

interface ReadingProps {
  path: string;
  first: boolean;
  action: string;
  change(sheet: Sheet): Sheet;
  /** Where the focus goes. */
  next?: string;
  children: ComponentChildren;
}

/** One way to understand a box, and the button that takes it. */
function Reading({ path, first, action, change, next = path, children }: ReadingProps) {
  const editor = useEditor();
  const id = useId();
  function accept() {
    // It was made for the text before the last keystroke.
    if (editor.pending.peek()) return;
    const begins = beginsModel(editor.sheet.peek() ?? {}, path);
    editor.change(change);
    editor.mended.value = editor.wanted.value = next;
    if (!begins) return;
    editor.player.clock.reset();
    editor.player.clock.play();
  }
  return (
    <div class="reading">
      <div id={id}>{children}</div>
      <div class="offers">
        <button
          type="button"
          class={`button button-${first ? "primary" : "plain"}`}
          aria-describedby={id}
          onClick={accept}
        >
          {action}
        </button>
      </div>
    </div>
  );
}

export function Fixes({ fixes, path, lead, equation }: Box & { fixes: Fix[] }) {
  const tex = useTex(equation);
  return (
    <>
      {fixes.map(({ label, formula }, i) => (
        <Reading
          key={formula}
          path={path}
          first={i === 0}
          action={label}
          change={(sheet) => withValue(sheet, path, formula)}
        >
          <Preview tex={lead + tex(formula)} />
        </Reading>
      ))}
    </>
  );
}

function listed(names: string[]): string {
  if (names.length > MOST_NAMES) return `${names.length} names`;
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} and ${names.at(-1)}` : names.join("");
}

function Understood({ proposal, lead, equation }: Omit<Box, "path"> & { proposal: Proposal }) {
  const tex = useTex(equation, newNames(proposal));
  const equations = (values: Record<string, string>) =>
    Object.entries(values).map(([name, value]) => `${tex(name)} = ${tex(value)}`);
  const facts = Object.entries({
    Coordinates: proposal.coordinates.map(tex),
    Parameters: equations(proposal.parameters),
    Start: equations(proposal.initial),
  }).filter(([, items]) => items.length > 0);
  return (
    <>
      {equations(proposal.definitions).map((line) => (
        <Preview key={line} tex={line} />
      ))}
      {proposal.formula && <Preview tex={(LEADS[proposal.field] ?? lead) + tex(proposal.formula)} />}
      <dl>
        {facts.map(([title, items]) => (
          <div key={title}>
            <dt>{title}</dt>
            <dd>
              {items.map((item) => (
                <Tex key={item} tex={item} />
              ))}
            </dd>
          </div>
        ))}
        {proposal.leftOut.length > 0 && (
          <div>
            <dt>Left out</dt>
            <dd>
              {[...new Set(proposal.leftOut)].map((line) => (
                <code key={line}>{line}</code>
              ))}
            </dd>
          </div>
        )}
      </dl>
    </>
  );
}

export function Proposals({ proposals, path, ...box }: Box & { proposals: Proposal[] }) {
  const { player, sheet } = useEditor();
  const runs = beginsModel(sheet.value ?? {}, path);
  return (
    <>
      {proposals.map((proposal, i) => (
        <Reading
          key={i}
          path={path}
          first={i === 0}
          action={`${proposals.length > 1 ? `Reading ${i + 1}: declare` : "Declare"} ${listed(newNames(proposal))}${runs ? ", and run" : ""}`}
          change={(now) => withProposal(player.engine, now, path, proposal)}
          next={proposal.field in LEADS ? proposal.field : path}
        >
          <Understood proposal={proposal} {...box} />
        </Reading>
      ))}
    </>
  );
}
