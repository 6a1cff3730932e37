import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Plugin } from "vite";
import { PLAYER_FILES } from "../../src/package/one-file.ts";
import { distDir, root } from "../lib/paths.ts";
import { ensureToolchain } from "../toolchain/index.ts";
import { playerScripts } from "./player-scripts.ts";
import { readPresets } from "./presets.ts";

/** A one-file page is handed out on its own, so it carries these. */
const LICENCES = ["LICENSE", "THIRD_PARTY_NOTICES.md"];

const PAGE_TAGS =
  /<script type="module"[^>]*><\/script>\s*|<link rel="(?:stylesheet|modulepreload)"[^>]*>\s*/g;

/** A host may name any encoding for a script. */
const asciiJson = (value: unknown) =>
  JSON.stringify(value).replace(/[^ -~]/g, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** A script each, so that a player downloads only the preset that its link names. */
function presetScripts(): [string, Uint8Array][] {
  return Object.entries(readPresets()).map(([name, preset]) => [
    `presets/${name}.js`,
    Buffer.from(`leastActionPresets[${JSON.stringify(name)}]=${asciiJson(preset)};\n`),
  ]);
}

/** A fifth smaller than a host's gzip makes it. The player allocates the dictionary, so that is kept small. */
async function packedAsXz(path: string): Promise<Buffer> {
  const script = `import lzma, sys
filters = [{"id": lzma.FILTER_LZMA2, "dict_size": 2 << 20, "preset": 9 | lzma.PRESET_EXTREME, "lc": 4, "pb": 0}]
sys.stdout.buffer.write(lzma.compress(sys.stdin.buffer.read(), check=lzma.CHECK_CRC32, filters=filters))`;
  const python = (await ensureToolchain()).program("python3");
  return execFileSync(python, ["-I", "-c", script], { input: readFileSync(path), maxBuffer: Infinity });
}

/** The compact player as classic scripts, and the script that chooses between it and the page. */
async function playerFiles(): Promise<Map<string, Uint8Array>> {
  const packed = await packedAsXz(join(distDir, "player.wasm"));
  const script = `var leastActionWasm="${packed.toString("base64")}";\n`;
  return new Map([
    ...(await playerScripts()),
    ...presetScripts(),
    ["player.wasm.xz", packed],
    [PLAYER_FILES.engine, Buffer.from(script)],
    [PLAYER_FILES.notices, Buffer.from(LICENCES.map((name) => readFileSync(join(root, name))).join("\n"))],
  ]);
}

/** Puts the page's tags and the player's in templates, of which boot.js starts one. */
function withChoice(html: string, files: Map<string, Uint8Array>): string {
  const hash = createHash("sha256");
  for (const contents of files.values()) hash.update(contents);
  const version = `?v=${hash.digest("hex").slice(0, 8)}`;
  const choice = `  <template id="page">${html
    .match(PAGE_TAGS)
    ?.map((tag) => tag.trim())
    .join("")}</template>
    <template id="player"><link rel="stylesheet" href="./${PLAYER_FILES.style}${version}"><script src="./${PLAYER_FILES.script}${version}"></script></template>
    <script src="./boot.js${version}"></script>
  </body>`;
  return html.replace(PAGE_TAGS, "").replace("</body>", choice);
}

export function compactPlayer(): Plugin {
  let files = new Map<string, Uint8Array>();
  return {
    name: "compact-player",
    async buildStart() {
      if (this.environment.mode === "build") files = await playerFiles();
    },
    generateBundle() {
      for (const [fileName, source] of files) this.emitFile({ type: "asset", fileName, source });
    },
    transformIndexHtml: {
      order: "post",
      async handler(html, { server }) {
        if (server) files = await playerFiles();
        return withChoice(html, files);
      },
    },
    configureServer(server) {
      server.middlewares.use((request, response, next) => {
        const name = /^\/([^?]*)/.exec(request.url ?? "")?.[1] ?? "";
        if (!files.has(name)) return next();
        response.setHeader("content-type", name.endsWith(".css") ? "text/css" : "text/javascript");
        response.end(files.get(name));
      });
    },
  };
}
