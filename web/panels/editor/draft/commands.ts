import { builtInPlots } from "#presets";
import { SCENARIO_LIMIT } from "../../../../src/package/arguments.ts";
import { own } from "../../../../src/package/json.ts";
import { textOfFile } from "../../../../src/package/text.ts";
import type { Scenario } from "../../../../src/package/types.ts";
import { asError, errorOf } from "../../../store/errors.ts";
import type { Player } from "../../../store/player.ts";
import { prepared } from "../../../store/prepare.ts";
import { fileName, saveFile } from "../../../ui/hand-over.tsx";
import { storedDrafts } from "./drafts.ts";
import { editorOf } from "./editor.ts";
import { commentsIn, readText } from "./text.ts";

const blank = (): Scenario => ({ model: { coordinates: [], lagrangian: "" } });

export function newModel(player: Player) {
  const editor = editorOf(player);
  editor.open(blank());
  editor.wanted.value = "model.coordinates";
}

/** A typed model has no plots of its own, so the copy's view must name the built-in's. */
function withOwnPlots(scenario: Scenario): Scenario {
  const plots = own(builtInPlots, String(scenario.model));
  return plots ? { ...scenario, view: { plots, ...scenario.view } } : scenario;
}

export function editCopy(player: Player) {
  const editor = editorOf(player);
  editor.leaveBox();
  editor.refusal.value = errorOf(() => {
    const scenario = player.doc.scenario.peek();
    const copy =
      typeof scenario.model === "string" ? player.engine.typedCopy(withOwnPlots(scenario)) : scenario;
    const text = player.doc.wording.peek()?.(copy);
    editor.open(copy, { text });
    // A text with comments has just been given its draft.
    if (commentsIn(text ?? "").length === 0) editor.keeper.attach(undefined);
    editor.wanted.value = "tab";
  });
}

/** False if the draft is no longer there. */
export function openDraft(player: Player, id: string, inPlace = false): boolean {
  const editor = editorOf(player);
  editor.leaveBox();
  const draft = storedDrafts().find((stored) => stored.id === id);
  if (draft) editor.open(draft.scenario, { draft, text: draft.text, inPlace });
  return draft !== undefined;
}

async function bytesOf(file: File): Promise<Uint8Array> {
  if (file.size > SCENARIO_LIMIT) throw new Error(`${file.name} is larger than the limit of 1 MB.`);
  return new Uint8Array(await file.arrayBuffer());
}

/** False if there is a mistake for the editor to show. */
export async function openFile(player: Player, file: File): Promise<boolean> {
  const editor = editorOf(player);
  try {
    const bytes = await prepared(player.engine, await bytesOf(file));
    const text = textOfFile(bytes).replace(/\r\n?/g, "\n");
    if (!errorOf(() => editor.open(player.engine.read(bytes), { text }))) return true;
    if (text.includes("\0")) throw new Error(`${file.name} is not a scenario: it is not a text file.`);
    const read = readText(player.engine, text);
    editor.open(read instanceof Error ? blank() : read, { text });
  } catch (thrown) {
    editor.refusal.value = asError(thrown);
  }
  return false;
}

/** Saves what the JSON tab shows, finished or not. */
export function saveScenario(player: Player) {
  const editor = editorOf(player);
  editor.leaveBox();
  const name = fileName(player.doc.scenario.peek().title, "json");
  saveFile(new File([editor.text.peek()], name, { type: "application/json" }));
}
