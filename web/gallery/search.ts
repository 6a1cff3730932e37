import type { Exhibit, Group } from "./catalogue.ts";
import { SUBJECTS } from "./subjects.ts";

/** An empty field asks for nothing. */
export interface Query {
  words: string;
  topic: string;
  level: string;
  onlyProblems: boolean;
}

export const EVERYTHING: Query = { words: "", topic: "", level: "", onlyProblems: false };

/** "Hénon–Heiles" is found by "henon-heiles", and "Atwood’s" by "atwoods". */
function wordsOf(text: string): string[] {
  const plain = text.normalize("NFKD").replace(/[\p{M}'’]/gu, "");
  return plain.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
}

function matches(exhibit: Exhibit, group: Group, { words, topic, level, onlyProblems }: Query): boolean {
  if ((topic && exhibit.topic !== topic) || (level && exhibit.level !== level)) return false;
  if (onlyProblems && !exhibit.isProblem) return false;
  const subject = SUBJECTS[exhibit.topic ?? ""]?.title;
  const text = [exhibit.name, exhibit.title, exhibit.scenario.description, group.title, subject].join(" ");
  const known = wordsOf(text);
  // A plural finds its singular.
  return wordsOf(words).every((word) =>
    known.some((other) => other.startsWith(word) || `${other}s` === word),
  );
}

/** The groups that hold a match, with only their matches. */
export function search(groups: Group[], query: Query): Group[] {
  return groups
    .map((group) => ({ ...group, exhibits: group.exhibits.filter((one) => matches(one, group, query)) }))
    .filter(({ exhibits }) => exhibits.length > 0);
}
