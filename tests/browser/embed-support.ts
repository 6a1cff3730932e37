import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, afterEach, before } from "node:test";
import type { Browser } from "playwright-core";
import { launchChromium, type StaticServer, serveFolder, siteDir } from "../support/browser.ts";
import { pendulum } from "./explore-support.ts";
import { linkTo } from "./site.ts";

/** Stricter than the docs ask for, and with no CORS headers. */
const STRICT_HOST = {
  "Content-Security-Policy": "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'",
};

/** The link to a player of `pendulum` with these embed settings and other keys. */
export const embedOf = (embed = {}, keys = {}) =>
  `${linkTo({ ...pendulum, ...keys, view: { embed } })}&embed=1`;

/** The `ask` of docs/embedding.md, which also keeps every message that comes. */
const COURSE_SCRIPT = `
  const heard = [];
  let lastId = 0;
  addEventListener("message", ({ data }) => heard.push(data));
  function ask(frame, request) {
    const id = ++lastId;
    return new Promise((resolve) => {
      addEventListener("message", ({ data }) => data.id === id && resolve(data));
      frame.contentWindow.postMessage({ leastAction: 1, id, ...request }, "*");
    });
  }`;

/** A course page on one origin, with players from the built site on another. */
export function useCourse() {
  const folder = mkdtempSync(join(tmpdir(), "course-"));
  const errors = [];
  let site: StaticServer;
  let course: StaticServer;
  let browser: Browser;
  before(async () => {
    site = await serveFolder(siteDir, { headers: STRICT_HOST });
    course = await serveFolder(folder);
    browser = await launchChromium();
  });
  afterEach(async () => {
    for (const context of browser.contexts()) await context.close();
    assert.deepEqual(errors.splice(0), []);
  });
  after(async () => {
    await Promise.all([browser?.close(), site?.close(), course?.close()]);
    rmSync(folder, { recursive: true, maxRetries: 10 });
  });

  async function newPage({ prepare, ...options } = {}) {
    const context = await browser.newContext({ viewport: { width: 900, height: 600 }, ...options });
    context.setDefaultTimeout(30_000);
    context.on("weberror", (error) => errors.push(error.error().stack));
    const page = await context.newPage();
    await prepare?.(page);
    return page;
  }

  return {
    folder,
    newPage,
    siteUrl: () => site.url,
    frame(link, { width = 480, height = 360, sandbox = "allow-scripts", style = "" } = {}) {
      const box = sandbox ? `sandbox="${sandbox}"` : "";
      return `<iframe src="${site.url}${link.replaceAll("&", "&amp;")}" title="Simulation" ${box}
        width="${width}" height="${height}" style="display: block; border: 0; ${style}"></iframe>`;
    },
    async open(body, options) {
      const html = `<!doctype html><script>${COURSE_SCRIPT}</script><body style="margin: 0">${body}`;
      writeFileSync(join(folder, "index.html"), html);
      const page = await newPage(options);
      await page.goto(course.url);
      return page;
    },
  };
}

export const spacer = '<div style="height: 3000px"></div>';

export async function playerIn(page, index = 0) {
  return (await page.locator("iframe").nth(index).elementHandle()).contentFrame();
}

/** The whole reply, with its `result` or `error`. */
export function ask(page, request, index = 0) {
  return page.evaluate(`ask(document.querySelectorAll("iframe")[${index}], ${JSON.stringify(request)})`);
}

export const stateOf = async (page, index = 0) => (await ask(page, { command: "state" }, index)).result;

/** Waits until the stage's canvas holds more than its background. */
export function drawn(frame) {
  return frame.waitForFunction(() => {
    const canvas = document.querySelector(".stage-canvas canvas");
    const pen = new OffscreenCanvas(96, 96).getContext("2d");
    if (canvas?.width) pen.drawImage(canvas, 0, 0, 96, 96);
    return new Set(new Uint32Array(pen.getImageData(0, 0, 96, 96).data.buffer)).size > 3;
  });
}
