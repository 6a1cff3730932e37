// esbuild splits code only into modules, which a sandboxed frame cannot load. So the player and its extras are
// split as modules, and each is then bundled again as a classic script. They meet in one global.

import { basename, join } from "node:path";
import { type BuildOptions, build, type Plugin } from "esbuild";
import { PLAYER_FILES } from "../../src/package/one-file.ts";
import { distDir, root } from "../lib/paths.ts";
import { BUILD_TARGET, lowerCss } from "./browsers.ts";

const SHARED = "leastActionShared";

const OPTIONS = {
  absWorkingDir: root,
  outdir: distDir,
  write: false,
  bundle: true,
  minify: true,
  format: "iife",
  target: BUILD_TARGET,
  // Left to lowerCss, as for the page.
  supported: { nesting: true },
} satisfies BuildOptions;

/** The player has a smaller engine than the page, with glue of its own. */
const smallGlue: Plugin = {
  name: "player-engine",
  setup(bundler) {
    bundler.onResolve({ filter: /^#engine$/ }, ({ kind, resolveDir }) =>
      bundler.resolve("#player-engine", { kind, resolveDir }),
    );
  },
};

async function bundle(options: BuildOptions): Promise<Uint8Array> {
  const { outputFiles } = await build({ ...OPTIONS, ...options, write: false });
  return outputFiles[0]?.contents ?? new Uint8Array();
}

/** `modules` holds each one's text by its file's name. */
function classicScript(contents: string, modules: Map<string, string>): Promise<Uint8Array> {
  const fromMemory: Plugin = {
    name: "from-memory",
    setup(bundler) {
      bundler.onResolve({ filter: /^\.\// }, ({ path }) => ({ path: basename(path), namespace: "memory" }));
      bundler.onLoad({ filter: /./, namespace: "memory" }, ({ path }) => ({ contents: modules.get(path) }));
    },
  };
  return bundle({ stdin: { contents }, plugins: [fromMemory] });
}

async function styleSheet(name: string, sources: string[]): Promise<[string, Uint8Array]> {
  const contents = sources.map((source) => `@import "./${source}";`).join("");
  return [name, lowerCss(name, await bundle({ stdin: { contents, loader: "css", resolveDir: root } }))];
}

/** The scripts and styles of the compact player, its extras, and the script that chooses it or the page. */
export async function playerScripts(): Promise<[string, Uint8Array][]> {
  const { outputFiles, metafile } = await build({
    ...OPTIONS,
    entryPoints: { player: "web/embed/main.tsx", extras: "web/embed/extras/index.tsx" },
    format: "esm",
    splitting: true,
    chunkNames: "shared",
    metafile: true,
    plugins: [smallGlue],
  });
  const modules = new Map(outputFiles.map(({ path, text }) => [basename(path), text]));
  const stylesOf = (name: string) =>
    Object.entries(metafile.outputs).flatMap(([path, { inputs }]) =>
      basename(path) === name ? Object.keys(inputs) : [],
    );
  const playerStyles = stylesOf("player.css");
  const player = `import * as shared from "./shared.js"; import "./player.js"; globalThis.${SHARED} = shared;`;
  const extras = `import * as extras from "./extras.js"; globalThis.leastActionExtras = extras;`;
  const borrowing = new Map([...modules, ["shared.js", `module.exports = ${SHARED};`]]);
  return [
    ["boot.js", await bundle({ entryPoints: [join(root, "web/embed/boot.ts")] })],
    [PLAYER_FILES.script, await classicScript(player, modules)],
    [PLAYER_FILES.extrasScript, await classicScript(extras, borrowing)],
    await styleSheet(PLAYER_FILES.style, playerStyles),
    await styleSheet(
      PLAYER_FILES.extrasStyle,
      stylesOf("extras.css").filter((source) => !playerStyles.includes(source)),
    ),
  ];
}
