import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { oneFileHtml, readPlayerAssets } from "../../src/package/one-file.ts";
import { distDir, root } from "../../tools/lib/paths.ts";
import { siteDir } from "../support/browser.ts";
import { drawn, playerIn, useCourse } from "./embed-support.ts";
import { pendulum } from "./explore-support.ts";

const course = useCourse();
const LINK = "#preset=gallery/double-pendulum&t=1&embed=1";
const BUDGET = { all: 550_000, code: 90_000 };
const COMMON = ["boot.js", "index.html", "player.css", "player.js", "presets/gallery/double-pendulum.js"];

const siteFile = (name) => readFileSync(join(siteDir, name));
const gzipped = (names) => names.reduce((sum, name) => sum + gzipSync(siteFile(name)).length, 0);

/** The site's files that a player asks for before its first picture. */
async function firstView(sandbox, onWasm = (route) => route.continue()) {
  const files = [];
  async function prepare(page) {
    await page.route("**/player.wasm*", onWasm);
    page.on("request", (request) => {
      const [, name] = request.url().split(course.siteUrl());
      if (name !== undefined) files.push(name.replace(/[?#].*/, "") || "index.html");
    });
  }
  const page = await course.open(course.frame(LINK, { sandbox, width: 800, height: 500 }), { prepare });
  const player = await playerIn(page);
  await drawn(player);
  await player.locator(".plot canvas").waitFor();
  return files.sort();
}

test("a first view downloads the engine once: as a script in a sandbox, else as a file of any type", async () => {
  assert.deepEqual(await firstView("allow-scripts"), [...COMMON, "player-wasm.js"].sort());
  const wrongType = (route) => route.fulfill({ contentType: "text/plain", body: siteFile("player.wasm.xz") });
  assert.deepEqual(await firstView("", wrongType), [...COMMON, "player.wasm.xz"].sort());
});

test("a host that refuses the engine's file, or cuts it short, still gives a player", async () => {
  for (const answer of [{ status: 403 }, { body: siteFile("player.wasm.xz").subarray(0, 100_000) }]) {
    assert.ok((await firstView("", (route) => route.fulfill(answer))).includes("player-wasm.js"));
  }
});

test("the player's scripts and styles are within their share of the budget", () => {
  assert.ok(gzipped(COMMON) <= BUDGET.code, `${gzipped(COMMON)} bytes`);
});

const namedFunctions = WebAssembly.Module.customSections(
  new WebAssembly.Module(readFileSync(join(distDir, "player.wasm"))),
  "name",
);
const skip = namedFunctions.length > 0 && "this is a quick build; run npm run build first";

test("a first view is at most 550 KB gzipped", { skip }, () => {
  for (const engine of ["player.wasm.xz", "player-wasm.js"]) {
    // A problem with answers needs the extras too.
    const size = gzipped([...COMMON, "player-extras.js", "player-extras.css", engine]);
    assert.ok(size <= BUDGET.all, `${size} bytes with ${engine}`);
  }
});

test("the one-file page runs from a file with no network, and its text stays text", async () => {
  const title = '</title></script><!--<script><b id="bold">$& &amp; é';
  const assets = await readPlayerAssets((name) => readFile(join(siteDir, name), "utf8"));
  const file = join(course.folder, "one.html");
  const scenario = { ...pendulum, title, description: title };
  writeFileSync(file, oneFileHtml(scenario, assets, { site: "https://example.org/m/", time: 2 }));
  const page = await course.newPage({ offline: true });
  const requests = [];
  page.on("request", (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(file).href);
  await drawn(page);
  assert.equal(await page.locator("h1").textContent(), title);
  assert.equal(await page.locator("#bold").count(), 0);
  assert.match(await page.getByRole("timer").innerText(), /^2\.0* s/);
  await page.locator('a[href^="https://example.org/m/#s="]').waitFor();
  assert.deepEqual(requests, [pathToFileURL(file).href]);
});

test("only a scenario that needs the extras gets them, in a sandbox and in the one-file page", async () => {
  const frame = course.frame(`${LINK}&view.ask=true`, { sandbox: "allow-scripts", width: 800, height: 500 });
  await (await playerIn(await course.open(frame))).locator(".embed-extras").waitFor({ state: "attached" });

  const assets = await readPlayerAssets((name) => readFile(join(siteDir, name), "utf8"));
  const html = oneFileHtml({ ...pendulum, view: { ask: true } }, assets);
  assert.ok(html.length - oneFileHtml(pendulum, assets).length >= assets.extrasScript.length);
  const file = join(course.folder, "extras.html");
  writeFileSync(file, html);
  const page = await course.newPage({ offline: true });
  await page.goto(pathToFileURL(file).href);
  await page.locator(".embed-extras").waitFor({ state: "attached" });
});

test("a table's points are on the plots, in a sandbox and in the one-file page", async () => {
  const points = (player) => player.locator(".legend li", { hasText: "measured" }).waitFor();
  const frame = course.frame("#preset=gallery/pendulum-lab&embed=1", { width: 800, height: 500 });
  await points(await playerIn(await course.open(frame)));

  const assets = await readPlayerAssets((name) => readFile(join(siteDir, name), "utf8"));
  const file = join(course.folder, "lab.html");
  const scenario = JSON.parse(readFileSync(join(root, "models/gallery/pendulum-lab.json"), "utf8"));
  writeFileSync(file, oneFileHtml(scenario, assets));
  const page = await course.newPage({ offline: true });
  await page.goto(pathToFileURL(file).href);
  await points(page);
});
