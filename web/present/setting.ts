import { patchBetween } from "../../src/package/json.ts";
import type { Adjustable } from "../../src/package/types.ts";
import type { AmountGroup } from "../store/amounts.ts";
import { EMBED } from "../store/embed.ts";
import type { Player } from "../store/player.ts";
import { fieldsOf, listOf, numberIn, textOf, type ViewSetting } from "../store/view.ts";

/** What fits on a slide. */
export const MOST = { sliders: 6, plots: 3 };
const USUAL_SLIDERS = 3;

export interface PresentSettings {
  /** Names of parameters and start values. Null leaves the choice to `chosenSliders`. */
  sliders: string[] | null;
  /** Places in the scenario's list of plots, from 0. */
  plots: number[];
  description: boolean;
  answers: boolean;
  /** Whether Next and Previous stop at events. */
  stops: boolean;
}

const DEFAULTS: PresentSettings = {
  sliders: null,
  plots: [0, 1],
  description: false,
  answers: true,
  stops: true,
};

export const PRESENT: ViewSetting<PresentSettings> = {
  key: "present",
  read(raw) {
    const fields = fieldsOf(raw);
    const flag = (key: "description" | "answers" | "stops") => {
      const value = fields[key];
      return typeof value === "boolean" ? value : DEFAULTS[key];
    };
    const list = <T>(key: keyof typeof MOST, read: (item: unknown) => T | undefined) =>
      Array.isArray(fields[key]) ? [...new Set(listOf(fields[key], MOST[key], read))] : undefined;
    return {
      sliders: list("sliders", textOf) ?? DEFAULTS.sliders,
      plots: list("plots", (item) => numberIn(item, 0, Number.MAX_SAFE_INTEGER)) ?? DEFAULTS.plots,
      description: flag("description"),
      answers: flag("answers"),
      stops: flag("stops"),
    };
  },
};

/** Writes only what differs from the defaults, which keeps links short. */
export function changePresent({ view }: Player, change: Partial<PresentSettings>) {
  const changes = patchBetween(DEFAULTS, { ...view.get(PRESENT), ...change });
  view.set<object>(PRESENT, Object.keys(changes).length > 0 ? changes : undefined);
}

export interface Slider {
  group: AmountGroup;
  item: Adjustable;
}

export function allSliders({ diagnosis }: Player): Slider[] {
  const { listed } = diagnosis.value;
  return (["parameters", "initial"] as const).flatMap((group) =>
    (listed?.[group] ?? []).map((item) => ({ group, item })),
  );
}

/** Those chosen for Present, or else for students, or else the first few that can be moved. */
export function chosenSliders(player: Player): Slider[] {
  const all = allSliders(player);
  const { sliders, locked } = player.view.get(EMBED);
  const names = player.view.get(PRESENT).sliders ?? sliders?.slice(0, MOST.sliders);
  if (names) return names.flatMap((name) => all.find(({ item }) => item.name === name) ?? []);
  return all.filter(({ item }) => !item.part && !locked.includes(item.name)).slice(0, USUAL_SLIDERS);
}
