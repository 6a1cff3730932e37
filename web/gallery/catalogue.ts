import { summaries } from "#presets";
import problems from "#problems";
import { formatLink } from "../../src/package/link.ts";
import type { Engine, Scenario } from "../../src/package/types.ts";
import { fieldsOf, textOf } from "../store/view.ts";
import { LEVELS, type Level, SUBJECTS } from "./subjects.ts";

interface Place {
  topic?: string;
  level?: Level;
}

export interface Exhibit extends Place {
  /** As in a link. */
  name: string;
  title: string;
  href: string;
  scenario: Scenario;
  isProblem: boolean;
}

export interface Group {
  title: string;
  /** A built-in's own link, to its default values. */
  href?: string;
  summary?: string;
  exhibits: Exhibit[];
}

const LEVEL_IDS = Object.keys(LEVELS) as Level[];

/** In the order in which they are shown. */
const PLACES = new Map<string, Place>(
  Object.entries(SUBJECTS).flatMap(([topic, subject]) =>
    LEVEL_IDS.flatMap((level) => (subject[level] ?? []).map((name) => [name, { topic, level }] as const)),
  ),
);
const ORDER = [...PLACES.keys()];

/** What `PLACES` knows it by: a built-in's presets share its place. */
function shortName({ name, scenario }: Pick<Exhibit, "name" | "scenario">): string {
  const [folder, file = ""] = name.split("/");
  return folder === scenario.model ? folder : file;
}

function exhibitOf([name, scenario]: [string, Scenario]): Exhibit {
  const isProblem = name in problems;
  const { topic, level } = fieldsOf(scenario.view);
  const place = isProblem
    ? { topic: textOf(topic), level: LEVEL_IDS.find((id) => id === level) }
    : PLACES.get(shortName({ name, scenario }));
  const href = formatLink({ source: { key: "preset", name } });
  return { name, title: scenario.title ?? name, href, scenario, isProblem, ...place };
}

/** By level, with the systems to play with before the problems. */
function inReadingOrder(a: Exhibit, b: Exhibit): number {
  const rank = (exhibit: Exhibit) => (exhibit.isProblem ? ORDER.length : ORDER.indexOf(shortName(exhibit)));
  const level = (exhibit: Exhibit) => LEVEL_IDS.indexOf(exhibit.level ?? "engineering");
  return level(a) - level(b) || rank(a) - rank(b);
}

/** Each topic, then each built-in with its presets, then the analyses. */
export function catalogue(engine: Engine): Group[] {
  let left = Object.entries({ ...engine.presets(), ...problems }).map(exhibitOf);
  function take(belongs: (exhibit: Exhibit) => boolean): Exhibit[] {
    const taken = left.filter(belongs);
    left = left.filter((exhibit) => !belongs(exhibit));
    return taken;
  }
  const inFolder = (folder: string) => take(({ name }) => name.startsWith(`${folder}/`));
  const builtIns = engine.models().map(({ name, title }) => ({
    title,
    href: formatLink({ source: { key: "model", name } }),
    summary: summaries[name],
    exhibits: inFolder(name),
  }));
  const analyses = { title: "Analyses", exhibits: inFolder("lab") };
  const topics = Object.entries(SUBJECTS).map(([id, { title }]) => ({
    title,
    exhibits: take(({ topic }) => topic === id).sort(inReadingOrder),
  }));
  return [...topics, ...builtIns, analyses, { title: "More systems", exhibits: left }];
}
