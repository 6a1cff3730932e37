import { batch, computed, effect, signal, untracked } from "@preact/signals";
import { ScenarioError } from "../../../../src/package/errors.ts";
import { sameJson } from "../../../../src/package/json.ts";
import type { Engine, Scenario } from "../../../../src/package/types.ts";
import { errorOf } from "../../../store/errors.ts";
import type { Player } from "../../../store/player.ts";
import { stableComputed } from "../../../store/stable.ts";
import type { Draft } from "./drafts.ts";
import { type FormFault, placeFault } from "./faults.ts";
import { DraftKeeper } from "./keeper.ts";
import { withValue } from "./paths.ts";
import { rewrite } from "./rewrite.ts";
import { declaredNames, fitsForm, fromSheet, rowsAt, type Sheet, toSheet } from "./sheet.ts";
import { commentsIn, prettyJson, readText } from "./text.ts";

/** Typing reaches the document after a pause this long, so that no half-typed word is compiled. */
const PAUSE = 250;

function sheetOf(engine: Engine, scenario: Scenario): Sheet | null {
  if (!fitsForm(scenario)) return null;
  const sheet = toSheet(engine, scenario);
  const path = "model.coordinates";
  const declares = [path, "model.states", "model.bodies"].some((list) => rowsAt(sheet, list).length > 0);
  return declares ? sheet : withValue(sheet, path, [{ name: "" }]);
}

/** What is typed in the form and the JSON tab, kept in step with the document both ways. */
export class Editor {
  readonly tab = signal<"form" | "json">("form");
  /** Null where the form cannot show the document. */
  readonly sheet = signal<Sheet | null>(null);
  /** Why the JSON tab's text spells no scenario. */
  readonly textError = signal<Error | null>(null);
  /** Whether there is typing that the document has not had yet. */
  readonly pending = signal(false);
  /** Why the last file or copy could not be opened. */
  readonly refusal = signal<Error | null>(null);
  /** A path in the sheet, whose first box takes the focus as soon as it is there. */
  readonly wanted = signal<string | null>(null);
  /** The box that shows `fault` in place, if one does. */
  readonly faultBox = signal<{ label: string } | null>(null);
  /** The path of the box that a button rewrote, until the next keystroke. */
  readonly mended = signal<string | null>(null);
  /** What is chosen and typed for the next pin, by box. */
  readonly nextPin = signal<Record<string, string>>({});
  readonly keeper = new DraftKeeper();
  /** The JSON tab as typed, until the document changes some other way. `doc.wording` then takes over. */
  private readonly typed = signal<string | undefined>(undefined);
  private readonly typedFor = new WeakMap<Scenario, string>();
  private inStepWith: { scenario: Scenario; generation: number } | undefined;
  /** Outlasts `doc.wording`, for typing that is still pending when another scenario is loaded. */
  private wording: ((scenario: Scenario) => string) | undefined;
  private gesture: string | undefined;
  private timer: number | undefined;

  readonly text = computed(() => {
    const { scenario, wording } = this.player.doc;
    return this.typed.value ?? wording.value?.(scenario.value) ?? `${prettyJson(scenario.value)}\n`;
  });
  readonly names = stableComputed(() => declaredNames(this.sheet.value ?? {}));
  readonly fault = signal<FormFault | null>(null);

  constructor(readonly player: Player) {
    effect(() => {
      const now = { scenario: player.doc.scenario.value, generation: player.doc.generation.value };
      untracked(() => this.follow(now.scenario, now.generation));
    });
    effect(() => {
      const error = player.run.error.value;
      const sheet = this.sheet.peek();
      const placed = sheet && error instanceof ScenarioError;
      this.fault.value = placed
        ? placeFault(player.engine, sheet, error, player.diagnosis.value.suspects[0])
        : null;
    });
    addEventListener("pagehide", () => this.flush());
    addEventListener("popstate", () => this.flush());
    addEventListener("beforeunload", (event) => {
      this.flush();
      // Broken JSON is the one thing that the address does not hold.
      if (this.keeper.refused.peek() && this.textError.peek()) event.preventDefault();
    });
  }

  /** A keystroke in the form. Those in one box undo as one. */
  type(path: string, change: (sheet: Sheet) => Sheet) {
    const sheet = this.sheet.peek();
    if (!sheet) return;
    this.wait(path);
    this.mended.value = null;
    this.sheet.value = change(sheet);
    this.typed.value = undefined;
  }

  /** A change that takes effect at once, and undoes alone. */
  change(change: (sheet: Sheet) => Sheet) {
    this.leaveBox();
    this.type("", change);
    this.leaveBox();
  }

  typeText(text: string) {
    this.wait("json");
    this.typed.value = text;
  }

  leaveBox() {
    this.flush();
    this.player.doc.endGesture();
  }

  /** Opens other work, as a new step in the browser's history unless `inPlace`. */
  open(
    scenario: Scenario,
    { text, draft, inPlace }: { text?: string; draft?: Draft; inPlace?: boolean } = {},
  ) {
    this.flush();
    if (!inPlace) errorOf(() => history.pushState(null, "", location.href));
    this.player.links.show(scenario);
    if (draft) this.keeper.attach(draft);
    if (text !== undefined) {
      this.typed.value = text;
      const spellsIt =
        !errorOf(() => this.player.engine.read(text)) && sameJson(this.player.engine.read(text), scenario);
      if (spellsIt) this.keepWording(text);
      else this.takeText(text);
      // The address holds no comments, so only a draft brings them through a reload.
      if (!draft && commentsIn(text).length > 0) this.save();
    }
    const onlyJson = this.textError.peek() || (text !== undefined && !this.sheet.peek());
    this.tab.value = onlyJson ? "json" : "form";
  }

  /** Gives up a broken text for the document as it stands. */
  discardText() {
    this.typed.value = undefined;
    this.textError.value = null;
    this.save();
  }

  save() {
    const { scenario, wording } = this.player.doc;
    this.keeper.save(scenario.peek(), wording.peek() ? this.text.peek() : this.typed.peek());
  }

  private wait(gesture: string) {
    if (gesture !== this.gesture) this.flush();
    this.gesture = gesture;
    this.pending.value = true;
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.flush(), PAUSE);
  }

  private flush() {
    if (!this.pending.peek()) return;
    clearTimeout(this.timer);
    const text = this.typed.peek();
    const sheet = this.sheet.peek();
    batch(() => {
      this.pending.value = false;
      if (text !== undefined) this.takeText(text);
      else if (sheet) this.send(fromSheet(sheet).scenario);
      // An empty row that comes or goes moves the others, and leaves the document as it was.
      const fault = this.fault.peek();
      if (fault && sheet && text === undefined)
        this.fault.value = placeFault(this.player.engine, sheet, fault.error, fault.suspect);
      this.save();
    });
  }

  private takeText(text: string) {
    const read = readText(this.player.engine, text);
    this.textError.value = read instanceof Error ? read : null;
    if (read instanceof Error) return;
    this.sheet.value = sheetOf(this.player.engine, read);
    this.send(read);
    this.keepWording(text);
  }

  private keepWording(text: string) {
    const { doc, engine } = this.player;
    this.typedFor.set(doc.scenario.peek(), text);
    this.wording = (scenario) => rewrite(text, scenario, (name) => engine.readName(name).canonical);
    doc.wording.value = this.wording;
  }

  private send(scenario: Scenario) {
    const { doc } = this.player;
    batch(() => {
      doc.write(scenario, `editor ${this.gesture}`);
      this.inStepWith = { scenario: doc.scenario.peek(), generation: doc.generation.peek() };
    });
  }

  /** Takes in a change from elsewhere: a slider, undo, or another scenario altogether. */
  private follow(scenario: Scenario, generation: number) {
    const before = this.inStepWith;
    if (scenario === before?.scenario && generation === before.generation) return;
    this.inStepWith = { scenario, generation };
    const fresh = generation !== before?.generation;
    if (fresh) this.startAfresh(scenario, before?.scenario);
    const sheet = this.sheet.peek();
    const onlyView = sameJson({ ...before?.scenario, view: undefined }, { ...scenario, view: undefined });
    const keep = sheet && !fresh && (onlyView || this.pending.peek());
    this.sheet.value = keep ? withValue(sheet, "view", scenario.view) : sheetOf(this.player.engine, scenario);
    if (!this.textError.peek() && !this.pending.peek()) this.typed.value = this.typedFor.get(scenario);
    const typed = this.typedFor.get(scenario);
    if (typed !== undefined) this.keepWording(typed);
    if (!fresh && this.keeper.id.peek()) this.save();
  }

  private startAfresh(scenario: Scenario, last: Scenario | undefined) {
    const sheet = this.sheet.peek();
    if (this.pending.peek() && last) {
      const text = this.typed.peek();
      const scenario = sheet && text === undefined ? fromSheet(sheet).scenario : last;
      this.keeper.save(scenario, text ?? this.wording?.(scenario));
    }
    this.wording = undefined;
    this.nextPin.value = {};
    clearTimeout(this.timer);
    this.pending.value = false;
    for (const stale of [this.textError, this.refusal, this.fault, this.wanted]) stale.value = null;
    this.keeper.attachEqual(scenario);
  }
}

const editors = new WeakMap<Player, Editor>();

/** One for each player. It outlives the panel, which is gone while a broken link is shown. */
export function editorOf(player: Player): Editor {
  const editor = editors.get(player) ?? new Editor(player);
  editors.set(player, editor);
  return editor;
}
