import { exactJson, isObject } from "./json.ts";
import type { Scenario } from "./types.ts";

/** The built player's files, in the site's top folder. `engine` holds the wasm as a script. */
export const PLAYER_FILES = {
  script: "player.js",
  style: "player.css",
  extrasScript: "player-extras.js",
  extrasStyle: "player-extras.css",
  engine: "player-wasm.js",
  notices: "player-licences.txt",
} as const;

/** The text of each of `PLAYER_FILES`. */
export type PlayerAssets = Record<keyof typeof PLAYER_FILES, string>;

export interface OneFileOptions {
  /** The site's public address. Without one there is no "open in full". */
  site?: string;
  /** The time at which the player opens, paused. */
  time?: number;
}

/** What the player finds in the element with the id `PACKED_ID`. */
export interface Packed extends OneFileOptions {
  scenario: Scenario;
}

export const PACKED_ID = "least-action-scenario";

/** `read` gets a file of the site by its name. */
export async function readPlayerAssets(read: (name: string) => Promise<string>): Promise<PlayerAssets> {
  const entries = Object.entries(PLAYER_FILES).map(async ([part, name]) => [part, await read(name)]);
  return Object.fromEntries(await Promise.all(entries));
}

/** Whether the compact player needs its extras, which it downloads or carries only then. */
export function needsExtras(scenario: Scenario): boolean {
  return (
    "answers" in scenario || (isObject(scenario.view) && ("ask" in scenario.view || "data" in scenario.view))
  );
}

/** Only these two sequences can end a script element, or keep it from ending. Code has them in strings alone. */
const inScript = (code: string) => code.replace(/<(?=\/script|!--)/gi, "\\x3C");

/** The player and a scenario as one page, which needs no network. */
export function oneFileHtml(scenario: Scenario, assets: PlayerAssets, options: OneFileOptions = {}): string {
  const packed: Packed = { scenario, site: options.site, time: options.time };
  const title = String(scenario.title || "Least Action").replace(/[&<]/g, (c) => `&#${c.charCodeAt(0)};`);
  const hasExtras = needsExtras(scenario);
  return `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title}</title>
<link rel="icon" href="data:,">
<style>${assets.style}${hasExtras ? assets.extrasStyle : ""}</style>
</head>
<body>
<div id="root"><noscript>This simulation needs JavaScript, which is turned off.</noscript></div>
<script type="application/json" id="${PACKED_ID}">${exactJson(packed).replaceAll("<", "\\u003c")}</script>
<script>${inScript(assets.engine)}</script>
<script>${inScript(assets.script + (hasExtras ? assets.extrasScript : ""))}</script>
<script type="text/plain" id="licences">${inScript(assets.notices)}</script>
</body>
</html>
`;
}
