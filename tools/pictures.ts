// Draws docs/images/: one for each built-in, and the README's. It uses a browser, as the engine draws no text in Node.
import { createRequire } from "node:module";
import { join } from "node:path";
import type { Page } from "playwright-core";
import { launchChromium, serveFolder } from "../tests/support/browser.ts";
import { readExhibits } from "./build/presets.ts";
import build from "./build.ts";
import { distDir, root, writeIfChanged } from "./lib/paths.ts";
import { indexedPng } from "./lib/png.ts";
import { TaskError } from "./lib/process.ts";
import { frontPictures } from "./pictures/front.ts";

type Package = typeof import("../src/package/index.ts");

const SIZE = { width: 900, height: 480, pixelRatio: 1.25 };
const FRONT = "readme";
const COLOURS = 48;
const MAX_BYTES = 40_000;

const gifenc: {
  quantize(rgba: Uint8Array, colours: number): number[][];
  applyPalette(rgba: Uint8Array, palette: number[][]): Uint8Array;
} = createRequire(import.meta.url)("gifenc");

function listModels(page: Page, url: string): Promise<string[]> {
  return page.evaluate(async (url) => {
    const { load }: Package = await import(url);
    return (await load()).models().map(({ name }) => name);
  }, url);
}

async function draw(page: Page, url: string, model: string): Promise<Buffer> {
  const { preset, t, ...chosen } = readExhibits()[model]?.picture ?? { t: 3 };
  const options = { ...SIZE, ...chosen };
  const pixels = await page.evaluate(
    async ({ url, model, preset, t, options }) => {
      const { load }: Package = await import(url);
      const engine = await load();
      const scenario = preset ? engine.presets()[`${model}/${preset}`] : { model };
      if (!scenario) throw new Error(`${model} has no preset ${preset}.`);
      const motion = engine.open(scenario);
      while (!motion.advance(Math.max(t, motion.description.duration)));
      return new Uint8Array(engine.renderImage(motion, t, options).data);
    },
    { url, model, preset, t, options },
  );
  const palette = gifenc.quantize(pixels, COLOURS);
  return indexedPng(options.width, gifenc.applyPalette(pixels, palette), palette);
}

function save(name: string, bytes: Buffer): void {
  writeIfChanged(join(root, "docs/images", name), bytes);
  console.log(`docs/images/${name}: ${bytes.length} bytes`);
}

export default async function pictures(names: string[]): Promise<void> {
  await build(["package", "site", "--quick"]);
  const server = await serveFolder(distDir);
  const browser = await launchChromium();
  try {
    const page = await browser.newPage();
    const url = new URL("index.js", server.url).href;
    await page.goto(url);
    const known = [...(await listModels(page, url)), FRONT];
    if (names.some((name) => !known.includes(name))) {
      throw new TaskError(`Usage: npm run pictures [-- NAME...], with names from: ${known.join(", ")}`);
    }
    for (const model of names.length > 0 ? names : known) {
      if (model === FRONT) {
        const made = await frontPictures(browser, new URL("site/", server.url).href);
        for (const [name, bytes] of Object.entries(made)) save(name, bytes);
        continue;
      }
      const png = await draw(page, url, model);
      if (png.length > MAX_BYTES)
        throw new TaskError(`The picture of ${model} is too big: shorten its trail.`);
      save(`${model}.png`, png);
    }
  } finally {
    await browser.close();
    await server.close();
  }
}
