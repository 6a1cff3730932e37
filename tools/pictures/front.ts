// The README's pictures, made by the page as a user would make them.
import { readFile } from "node:fs/promises";
import type { Browser, Page } from "playwright-core";
import { formatLink } from "../../src/package/link.ts";

const SCREEN = { width: 1280, height: 760 };
const PAGE_LINK = formatLink({
  source: { key: "preset", name: "gallery/simple-pendulum" },
  view: { explain: "action" },
  time: 0.6,
});
const FILM_LINK = formatLink({
  source: { key: "preset", name: "gallery/double-pendulum" },
  view: { trailTime: 1.2, kept: [{ initial: { theta2: "121 deg" } }], show: { scale: false, labels: false } },
  time: 0,
});
const FILM = { Width: 400, Height: 400, "Frames a second": 25, "Start time": 0, "End time": 6 };
const SETTLING_MILLISECONDS = 2000;

async function opened(browser: Browser, site: string, link: string): Promise<Page> {
  const page = await browser.newPage({ viewport: SCREEN });
  await page.goto(new URL(link, site).href);
  await page.locator("main").waitFor();
  await page.waitForTimeout(SETTLING_MILLISECONDS);
  return page;
}

async function exportedGif(page: Page): Promise<Buffer> {
  await page.getByRole("button", { name: "Export", exact: true }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("combobox", { name: "Format" }).selectOption("gif");
  for (const [name, value] of Object.entries(FILM))
    await dialog.getByRole("textbox", { name }).fill(String(value));
  const download = page.waitForEvent("download", { timeout: 0 });
  await dialog.getByRole("button", { name: "Download", exact: true }).click();
  return readFile(await (await download).path());
}

/** By the file's name. */
export async function frontPictures(browser: Browser, site: string): Promise<Record<string, Buffer>> {
  return {
    "page.png": await (await opened(browser, site, PAGE_LINK)).screenshot(),
    "motion.gif": await exportedGif(await opened(browser, site, FILM_LINK)),
  };
}
