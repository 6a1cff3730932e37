import { patchBetween } from "../../src/package/json.ts";
import type { Theme } from "../../src/package/stage-types.ts";
import type { Adjustable, Scenario } from "../../src/package/types.ts";
import { fieldsOf, listOf, numberIn, textOf, type ViewSetting } from "./view.ts";

const MAX_ITEMS = 500;

/** The compact player's controls, with their names for a teacher. */
export const EMBED_BUTTONS = {
  play: "Play and pause",
  reset: "Back to the start",
  step: "Step back and forward",
  timeline: "Timeline",
  speed: "Speed",
  drag: "Dragging bodies",
  keep: "Keep this run",
  open: "Open in full",
} as const;

/** The parts of the full page that can be kept from students. A panel goes by its id. */
export const HIDEABLE_PARTS = {
  editor: "Edit",
  solver: "Solver",
  equations: "Equations and Explain",
  analysis: "Analyse",
  data: "Data",
  plots: "Other plots",
  export: "Export",
  share: "Share",
} as const;

export type EmbedButton = keyof typeof EMBED_BUTTONS;
export type HideablePart = keyof typeof HIDEABLE_PARTS;

/** What students get. The full page heeds `locked` and `hidden` too. */
export interface EmbedSettings {
  /** Names of parameters and initial values, in order. Null gives every parameter. */
  sliders: string[] | null;
  /** Places in the scenario's list of plots, from 0. */
  plots: number[];
  buttons: EmbedButton[];
  autoplay: boolean;
  /** Null follows the reader's system. */
  theme: Theme | null;
  /** Names of parameters and initial values that cannot be changed. */
  locked: string[];
  hidden: HideablePart[];
}

export const EMBED_DEFAULTS: EmbedSettings = {
  sliders: null,
  plots: [0],
  buttons: ["play", "reset", "timeline", "drag", "open"],
  autoplay: true,
  theme: null,
  locked: [],
  hidden: [],
};

function distinct<T>(raw: unknown, read: (item: unknown) => T | undefined): T[] | undefined {
  return Array.isArray(raw) ? [...new Set(listOf(raw, MAX_ITEMS, read))] : undefined;
}

function keyIn<Key extends string>(table: Record<Key, string>) {
  return (item: unknown) => (Object.keys(table) as Key[]).find((key) => key === item);
}

export const EMBED: ViewSetting<EmbedSettings> = {
  key: "embed",
  read(raw) {
    const { sliders, plots, buttons, autoplay, theme, locked, hidden } = fieldsOf(raw);
    return {
      sliders: distinct(sliders, textOf) ?? EMBED_DEFAULTS.sliders,
      plots: distinct(plots, (item) => numberIn(item, 0, MAX_ITEMS)) ?? EMBED_DEFAULTS.plots,
      buttons: distinct(buttons, keyIn(EMBED_BUTTONS)) ?? EMBED_DEFAULTS.buttons,
      autoplay: typeof autoplay === "boolean" ? autoplay : EMBED_DEFAULTS.autoplay,
      theme: theme === "light" || theme === "dark" ? theme : EMBED_DEFAULTS.theme,
      locked: distinct(locked, textOf) ?? EMBED_DEFAULTS.locked,
      hidden: distinct(hidden, keyIn(HIDEABLE_PARTS)) ?? EMBED_DEFAULTS.hidden,
    };
  },
};

/** The values that the compact player has sliders for. */
export function sliderNames({ sliders, locked }: EmbedSettings, parameters: Adjustable[]): string[] {
  return sliders ?? parameters.map(({ name }) => name).filter((name) => !locked.includes(name));
}

/** The editor could change any value, so a lock hides it. Explain gives away as much as the equations do. */
export function isHidden({ hidden, locked }: EmbedSettings, part: string): boolean {
  const key = part === "explain" ? "equations" : part;
  return hidden.some((other) => other === key) || (part === "editor" && locked.length > 0);
}

/** A copy with these settings in its view, less those at their defaults, which keeps links short. */
export function withEmbed(scenario: Scenario, settings: EmbedSettings): Scenario {
  const { embed: _, ...view } = fieldsOf(scenario.view);
  const changes = patchBetween(EMBED_DEFAULTS, settings);
  return { ...scenario, view: Object.keys(changes).length > 0 ? { ...view, embed: changes } : view };
}
