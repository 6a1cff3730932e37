import presets from "#presets";
import problems from "#problems";
import type { Scenario } from "./types.ts";

export const ALL_PRESETS: Record<string, Scenario> = { ...presets, ...problems };
