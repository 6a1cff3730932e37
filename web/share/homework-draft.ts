import { type Signal, signal } from "@preact/signals";
import type { Player } from "../store/player.ts";

/** The boxes of the Homework form, as typed. */
export interface HomeworkDraft {
  list: string;
  count: string;
  vary: string;
  seed: string;
  /** In percent. Empty keeps the scenario's. */
  tolerance: string;
  embed: boolean;
}

/** Students' names stay out of the document, the history and storage, yet outlive the dialog. */
const drafts = new WeakMap<Player, Signal<HomeworkDraft>>();

export function homeworkDraft(player: Player): Signal<HomeworkDraft> {
  const draft =
    drafts.get(player) ?? signal({ list: "", count: "30", vary: "", seed: "1", tolerance: "", embed: false });
  drafts.set(player, draft);
  return draft;
}
