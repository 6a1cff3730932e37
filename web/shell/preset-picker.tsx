import { useMemo } from "preact/hooks";
import { formatLink, parseLink } from "../../src/package/link.ts";
import type { Engine } from "../../src/package/types.ts";
import { usePlayer } from "../player/context.tsx";
import { errorOf } from "../store/errors.ts";
import { useAddress } from "./context.ts";

interface Choice {
  title: string;
  fragment: string;
}

const FOLDER_TITLES: Record<string, string> = { lab: "Analyses", problems: "Problem" };

const isProblem = (name: string) => name.startsWith("problems/");

/** Each built-in with its presets, then the typed models. Of the problems, which the gallery has, only the open one. */
function catalogue(engine: Engine, problem: string): Map<string, Choice[]> {
  const choice = (key: "model" | "preset", name: string, title: string) => ({
    title,
    fragment: formatLink({ source: { key, name } }),
  });
  const models = engine.models();
  const groups = new Map(models.map(({ name, title }) => [title, [choice("model", name, title)]]));
  for (const [name, { model, title }] of Object.entries(engine.presets())) {
    const system = models.find((summary) => summary.name === model)?.title ?? "More systems";
    if (isProblem(name) && name !== problem) continue;
    const group = FOLDER_TITLES[name.split("/")[0] ?? ""] ?? system;
    groups.set(group, [...(groups.get(group) ?? []), choice("preset", name, title ?? name)]);
  }
  return groups;
}

/** The keys with which a closed list changes its choice at once. */
const BROWSING_KEY = /^(Arrow.+|Page.+|Home|End|\S)$/;

/** Each choice replaces the scenario, so browsing opens the list, where only the last one counts. */
function openToBrowse(event: KeyboardEvent) {
  const list = event.currentTarget as HTMLSelectElement;
  if (event.ctrlKey || event.metaKey || event.altKey || !BROWSING_KEY.test(event.key)) return;
  // Safari has no `showPicker`, and opens the list on an arrow by itself.
  if (!list.showPicker && event.key.startsWith("Arrow")) return;
  event.preventDefault();
  // A frame on another site may not, and leaves it to Space.
  errorOf(() => list.showPicker());
}

export function PresetPicker() {
  const { engine, links } = usePlayer();
  const address = useAddress();

  const state = links.state.value;
  const source = state.status === "open" ? state.origin?.source : undefined;
  const problem = source?.key === "preset" && isProblem(source.name) ? source.name : "";
  const groups = useMemo(() => catalogue(engine, problem), [engine, problem]);
  const current = source?.key === "model" || source?.key === "preset" ? formatLink({ source }) : "";
  return (
    <select
      class="preset-picker"
      aria-label="System and preset"
      value={current}
      onKeyDown={openToBrowse}
      onChange={(event) => address.go(parseLink(event.currentTarget.value))}
    >
      {!current && (
        <option value="" disabled>
          Choose a system…
        </option>
      )}
      {[...groups].map(([group, choices]) => (
        <optgroup key={group} label={group}>
          {choices.map(({ title, fragment }) => (
            <option key={fragment} value={fragment}>
              {title}
            </option>
          ))}
        </optgroup>
      ))}
    </select>
  );
}
