// The main paths of the page and the player in Firefox and WebKit. Chromium has the detailed tests.
import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { By, Key, until } from "selenium-webdriver";
import { findWebKit } from "../../tools/toolchain/webkit.ts";
import { serveFolder, siteDir } from "../support/browser.ts";
import { driveFirefox, driveWebKit } from "../support/webdriver.ts";
import { linkTo } from "./site.ts";

const PATIENCE = 60_000;
const SPRING = {
  title: "Spring",
  model: { coordinates: ["x"], parameters: { k: 4 }, lagrangian: "x_dot^2/2 - k*x^2/2" },
  initial: { x: 1 },
};

const folder = mkdtempSync(join(tmpdir(), "course-"));
// In a sandboxed frame WebKit matches nothing with 'self', so the policy names the host.
const POLICY = "script-src 'self' http://127.0.0.1:* 'wasm-unsafe-eval'";
const site = await serveFolder(siteDir, { headers: { "Content-Security-Policy": POLICY } });
const course = await serveFolder(folder);
after(async () => {
  await Promise.all([site.close(), course.close()]);
  rmSync(folder, { recursive: true, maxRetries: 10 });
});

function userOf(driver) {
  const waitFor = (what, condition) => driver.wait(condition, PATIENCE, `Waited in vain for ${what}`, 50);
  const find = (selector) => waitFor(selector, until.elementLocated(By.css(selector)));
  const read = (selector, property) =>
    driver.executeScript("return document.querySelector(arguments[0])?.[arguments[1]]", selector, property);
  return {
    waitFor,
    find,
    read,
    async press(name) {
      const path = `//button[@aria-label="${name}" or normalize-space()="${name}"]`;
      await (await waitFor(name, until.elementLocated(By.xpath(path)))).click();
    },
    async type(selector, text) {
      const box = await find(selector);
      await box.click();
      await driver.executeScript("arguments[0].select()", box);
      await box.sendKeys(text);
    },
    /** The legend shows two decimals. */
    seesX: (expected) =>
      waitFor(`x = ${expected}`, async () => {
        const text = await read('.legend [data-column="x"] .legend-value', "textContent");
        return Math.abs(Number.parseFloat(text?.replace("−", "-")) - expected) < 0.006;
      }),
    /** Axes and text are grey, so colour in a plot's last quarter is its curve. */
    seesCurve: () =>
      waitFor("a whole curve", () =>
        driver.executeScript(`const canvas = document.querySelector(".plot canvas");
          const { data } = canvas.getContext("2d").getImageData(canvas.width * 0.75, 0, canvas.width / 4, canvas.height);
          return data.some((red, i) => i % 4 === 0 && red - data[i + 2] > 100);`),
      ),
    /** A WebGL canvas can be read only in the frame that drew it, so this needs a motion that plays. */
    seesStage: () =>
      waitFor("a picture", () =>
        driver.executeAsyncScript(`const done = arguments[0];
          requestAnimationFrame(() => {
            const canvas = document.querySelector(".stage-canvas canvas");
            const pen = new OffscreenCanvas(96, 96).getContext("2d");
            if (canvas?.width) pen.drawImage(canvas, 0, 0, 96, 96);
            done(new Set(new Uint32Array(pen.getImageData(0, 0, 96, 96).data.buffer)).size > 3);
          });`),
      ),
  };
}

const K_BOX = '.value-row[data-name="k"] input:not([type="range"])';
const K_SLIDER = '.value-row[data-name="k"] input[type="range"]';

/** Plays, pauses, types a value and drags its slider to the k that it returns. The motion is cos(√k t). */
async function explore(driver) {
  const user = userOf(driver);
  const time = () => user.read(".timeline input", "valueAsNumber");
  await user.seesX(Math.cos(2));
  await user.type(K_BOX, `9${Key.ENTER}`);
  await user.seesX(Math.cos(3));

  const origin = await user.find(K_SLIDER);
  await driver.actions().move({ origin }).press().move({ origin, x: -20 }).release().perform();
  await user.waitFor("another k", async () => (await user.read(K_BOX, "value")) !== "9");
  const k = Number(await user.read(K_BOX, "value"));
  await user.seesX(Math.cos(Math.sqrt(k)));
  await user.seesCurve();

  await user.press("Play");
  await user.waitFor("time to pass", async () => (await time()) > 1.1);
  await user.seesStage();
  await user.press("Pause");
  await user.find('[aria-label="Play"]');
  return k;
}

async function usePage(driver) {
  const user = userOf(driver);
  await driver.get(`${site.url}${linkTo(SPRING)}&t=1`);
  const k = await explore(driver);

  await user.press("Share");
  await user.find("dialog[open] svg");
  await driver.actions().sendKeys(Key.ESCAPE).perform();

  await user.press("Edit");
  await (await user.find('textarea[aria-label="Lagrangian"]')).sendKeys(Key.END, "+x");
  const time = await user.read(".timeline input", "valueAsNumber");
  await user.seesX(1 / k + (1 - 1 / k) * Math.cos(Math.sqrt(k) * time));
  const typeset = await user.find(".cell-tex .katex-base");
  assert.equal(await typeset.getCssValue("margin-top"), "2px");
}

async function usePlayer(driver) {
  const link = `${linkTo({ ...SPRING, view: { embed: { theme: "dark" } } })}&t=1&embed=1`;
  const frame = `<iframe src="${site.url}${link}" sandbox="allow-scripts" width="900" height="600"></iframe>`;
  writeFileSync(join(folder, "index.html"), `<!doctype html>${frame}`);
  await driver.get(course.url);
  await driver.switchTo().frame(0);
  await explore(driver);
  const play = await userOf(driver).find(".button-primary");
  assert.match(await play.getCssValue("color"), /\(13, 22, 32\b/, "the dark theme's ink on a button");
}

async function mainPaths(context, driver) {
  await context.test("the page plays, takes values and a new Lagrangian, and shares", () => usePage(driver));
  await context.test("a sandboxed player plays and takes values", () => usePlayer(driver));
}

test("Firefox", async (context) => mainPaths(context, await driveFirefox(context)));

test("WebKit", async (context) => {
  const programs = await findWebKit();
  if (!programs) return context.skip("needs WebKitWebDriver and Xvfb: apt install webkit2gtk-driver xvfb");
  await mainPaths(context, await driveWebKit(context, programs));
});
