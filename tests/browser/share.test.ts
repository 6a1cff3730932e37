import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import jsQR from "jsqr";
import { siteDir } from "../support/browser.ts";
import { assertMeetsWcag } from "./accessible.ts";
import { box, button, linkTo, seek, settle, timeOf, typeValue, useSite, valueRow } from "./site.ts";

const open = useSite();
const permissions = ["clipboard-read", "clipboard-write"];
const PUBLIC = "https://course.example/mechanics/";
const spring = { model: { coordinates: ["x"], lagrangian: "x_dot^2/2 - 2 x^2" }, initial: { x: 1 } };

const linkBox = (page) => page.getByRole("textbox", { name: "Link", exact: true });
const tick = (page, group, name) => page.getByRole("group", { name: group }).getByRole("checkbox", { name });

async function share(page, tab = "Link") {
  await button(page, "Share").click();
  await page.getByRole("radio", { name: tab }).check();
}

async function copy(page, subject) {
  await button(page, `Copy ${subject}`).click();
  await button(page, "Copied").waitFor();
  return page.evaluate("navigator.clipboard.readText()");
}

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return file;
}

/** Reads the QR code from a screenshot, shrunk as if seen from afar. */
async function scan(page) {
  const png = (await page.screenshot()).toString("base64");
  const pixels = await page.evaluate(async (png) => {
    const pen = new OffscreenCanvas(275, 200).getContext("2d");
    pen.drawImage(await createImageBitmap(await (await fetch(`data:;base64,${png}`)).blob()), 0, 0, 275, 200);
    return pen.getImageData(0, 0, 275, 200).data.join();
  }, png);
  return jsQR(Uint8ClampedArray.from(pixels.split(",")), 275, 200)?.data;
}

test("two clicks copy the link; with the time it opens there; its QR code scans", async () => {
  const page = await open("#model=elastic-pendulum", { permissions, colorScheme: "dark" });
  await typeValue(page, "k", "55");
  await seek(page, 2.5);
  await button(page, "Share").click();
  const link = new URL("#begin&model=elastic-pendulum&p.k=55&end", page.url()).href;
  const timed = link.replace("&end", "&t=2.5&end");
  assert.equal(await copy(page, "link"), link);

  await page.getByLabel("Open paused at 2.5 s").check();
  assert.equal(await linkBox(page).inputValue(), timed);
  await button(page, "Show it large").click();
  const scanned = await scan(page);
  assert.equal(scanned, timed);
  await page.keyboard.press("Escape");
  await linkBox(page).click();

  await page.goto(scanned);
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await settle(page);
  assert.deepEqual([await timeOf(page), await box(page, "k").inputValue()], [2.5, "55"]);
});

test("a local copy warns, and remembers a public address, where its own files are not", async () => {
  const prepare = (page) => page.route("**/spring.json", (route) => route.fulfill({ json: spring }));
  const page = await open("#src=spring.json", { prepare });
  await share(page);
  await page.getByText("These links will not work for others.").waitFor();
  await page.getByLabel("Public address").fill("localhost:8080");
  await page.getByText("that others can reach").waitFor();
  assert.equal(await linkBox(page).inputValue(), `${page.url().replace("#", "#begin&")}&end`);

  await page.getByLabel("Public address").fill("course.example/mechanics");
  await page.reload();
  await share(page);
  assert.ok((await linkBox(page).inputValue()).startsWith(`${PUBLIC}#begin&s=`));
});

test("a public copy does not warn; a long link does, and offers the file", async () => {
  const fromDisk = (route) =>
    route.fulfill({
      path: join(siteDir, route.request().url().slice(PUBLIC.length).split("?")[0] || "index.html"),
    });
  const wordy = { ...spring, title: "Wordy", view: { note: randomBytes(3000).toString("hex") } };
  const page = await open(PUBLIC + linkTo(wordy), { prepare: (page) => page.route("**", fromDisk) });
  await share(page);
  const { length } = await linkBox(page).inputValue();
  await page.getByText(`This link has ${length.toLocaleString("en")} characters.`).waitFor();
  await page.getByText("too long for a QR code").waitFor();
  assert.equal(await page.getByLabel("Public address").count(), 0);
  const file = await download(page, "Download the scenario");
  assert.equal(file.suggestedFilename(), "wordy.json");
  assert.deepEqual(JSON.parse(await readFile(await file.path(), "utf8")), wordy);
});

test("Back and Forward pass through edits and a damaged link", async () => {
  const page = await open();
  await typeValue(page, "k", "55");
  await page.waitForURL(/p\.k=55/);
  await page.goto(new URL(linkTo(spring).slice(0, 40), page.url()).href);
  await button(page, "Start with a pendulum").click();
  await typeValue(page, "k", "66");
  await share(page, "Embed");
  await page.frameLocator("iframe").locator(".stage canvas").waitFor();
  await tick(page, "Plots", "Energy").check();

  await page.evaluate("history.back()");
  await page.getByText("cut short").waitFor();
  assert.equal(await page.getByRole("dialog").count(), 0);
  for (const [steps, k] of [
    [-1, "55"],
    [2, "66"],
  ]) {
    await page.evaluate(`history.go(${steps})`);
    await page.waitForURL(new RegExp(`p.k=${k}(&|$)`));
    await settle(page);
    assert.equal(await box(page, "k").inputValue(), k);
  }
});

test("the preview follows the choices, and the pasted code shows the same player", async () => {
  const title = '"><script>alert(1)</script> & more';
  const page = await open(linkTo({ model: "elastic-pendulum", title }), { permissions });
  await share(page, "Embed");
  const player = page.frameLocator("iframe");
  await valueRow(player, "m").waitFor();
  await tick(page, "Sliders", "Mass").uncheck();
  await page.getByLabel("Theme").last().selectOption("dark");
  await page.getByLabel("Height").selectOption("600");
  await page.getByText("For homework").click();
  await tick(page, "Hidden parts", "Share").check();
  await player.locator('html[data-theme="dark"]').waitFor({ state: "attached" });
  await valueRow(player, "m").waitFor({ state: "detached" });
  const code = await copy(page, "code");

  await page.keyboard.press("Escape");
  await share(page, "Embed");
  assert.equal(await page.getByLabel("Embed code").inputValue(), code, "the choices are kept");

  await page.route("**/course", (route) => route.fulfill({ contentType: "text/html", body: code }));
  await page.goto(new URL("course", page.url()).href);
  const tags = await page.evaluate(
    '[...document.body.querySelectorAll("*")].map((tag) => tag.getAttributeNames())',
  );
  assert.deepEqual(tags, [["src", "title", "width", "height", "style"]]);
  assert.equal(await page.locator('iframe[height="600"]').getAttribute("title"), `Simulation: ${title}`);
  await valueRow(player, "k").waitFor();
  assert.equal(await valueRow(player, "m").count(), 0);
});

test("the one HTML file runs offline, with the choices", async () => {
  const page = await open("#model=elastic-pendulum&p.k=55");
  await share(page, "Embed");
  await tick(page, "Sliders", "Mass").uncheck();
  const file = await download(page, "Download as one HTML file");
  assert.equal(file.suggestedFilename(), "elastic-pendulum.html");
  const path = `${await file.path()}.html`;
  await file.saveAs(path);
  await page.context().setOffline(true);
  await page.goto(pathToFileURL(path).href);
  await page.locator(".stage canvas").waitFor();
  assert.equal(await box(page, "k").inputValue(), "55");
  assert.equal(await valueRow(page, "m").count(), 0);
});

for (const [colorScheme, width] of [
  ["light", 1440],
  ["dark", 320],
]) {
  test(`${colorScheme}, ${width} px wide: the header and both tabs fit, with no WCAG 2.2 AA violation`, async () => {
    const page = await open("#model=elastic-pendulum", { colorScheme, viewport: { width, height: 800 } });
    assert.ok((await page.locator("header").boundingBox()).height < 100, "two rows at most");
    await share(page);
    for (const tab of ["Link", "Embed"]) {
      await page.getByRole("radio", { name: tab }).check();
      if (tab === "Embed") await page.getByText("For homework").click();
      assert.equal(
        await page.locator(".dialog-body").evaluate((body) => body.scrollWidth - body.clientWidth),
        0,
      );
      await assertMeetsWcag(page, "dialog", { iframes: false });
    }
  });
}
