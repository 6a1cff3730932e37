import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { ImageOptions } from "../../src/package/stage-types.ts";
import { findFiles } from "../lib/files.ts";
import { generatedDir, root, writeIfChanged } from "../lib/paths.ts";
import { TaskError } from "../lib/process.ts";

const DECLARATION = `import type { Scenario } from "../../src/package/types.ts";
import type { Template } from "../../src/package/typed-copy.ts";
export declare const names: string[];
export declare const templates: Record<string, Template>;
export declare const summaries: Record<string, string>;
export declare const builtInPlots: Record<string, unknown>;
declare const presets: Record<string, Scenario>;
export default presets;
`;

function readPreset(file: string): unknown {
  try {
    return JSON.parse(readFileSync(join(root, file), "utf8"));
  } catch (error) {
    throw new TaskError(`${file} is not valid JSON: ${(error as Error).message}`);
  }
}

/** One object of the files that match, each under the pattern's first group. */
function gather(pattern: RegExp): Record<string, unknown> {
  const entries = findFiles(["models"], pattern).map((file) => [pattern.exec(file)?.[1], readPreset(file)]);
  return Object.fromEntries(entries);
}

/** models/FOLDER/NAME.json under the key "FOLDER/NAME". */
export const readPresets = () => gather(/^models\/([^/]+\/[^/]+)\.json$/);

/** How a built-in is shown. */
interface Exhibit {
  /** Its line in the gallery. */
  summary: string;
  /** As in a scenario's `view`, for one that gives none. */
  plots: unknown[];
  /** The picture in its manual: of a preset, or else of the model's default start. */
  picture: Partial<ImageOptions> & { preset?: string; t: number };
}

/** By the built-in's name. */
export const readExhibits = () => gather(/^models\/([^/]+)\/page\/exhibit\.json$/) as Record<string, Exhibit>;

/**
 * Writes the modules `#presets` and `#problems`, which the page loads on demand. Each export stands alone, so that the
 * compact player takes only what it uses.
 */
export function gatherPresets(): void {
  const presets = readPresets();
  const part = (problems: boolean) =>
    JSON.stringify(
      Object.fromEntries(
        Object.entries(presets).filter(([name]) => name.startsWith("problems/") === problems),
      ),
    );
  const templates = gather(/^models\/([^/]+)\/typed\/template\.json$/);
  const exhibits = Object.entries(readExhibits());
  const each = (key: keyof Exhibit) =>
    Object.fromEntries(exhibits.map(([name, exhibit]) => [name, exhibit[key]]));
  writeIfChanged(
    join(generatedDir, "presets.js"),
    `export default ${part(false)};
export const names = ${JSON.stringify(Object.keys(presets))};
export const templates = ${JSON.stringify(templates)};
export const summaries = ${JSON.stringify(each("summary"))};
export const builtInPlots = ${JSON.stringify(each("plots"))};
`,
  );
  writeIfChanged(join(generatedDir, "presets.d.ts"), DECLARATION);
  writeIfChanged(join(generatedDir, "problems.js"), `export default ${part(true)};\n`);
  writeIfChanged(join(generatedDir, "problems.d.ts"), 'export { default } from "./presets.js";\n');
}
