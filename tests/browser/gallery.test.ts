import assert from "node:assert/strict";
import { test } from "node:test";
import { catalogue } from "../../web/gallery/catalogue.ts";
import { SUBJECTS } from "../../web/gallery/subjects.ts";
import { engine } from "../engine/support.ts";
import { assertAccessible } from "./accessible.ts";
import { box, button, settle, typeValue, useSite } from "./site.ts";

const open = useSite();
const card = (page, title) =>
  page.locator(".gallery-card").filter({ has: page.getByRole("link", { name: title }) });

/** The picture's corner, and how many of its pixels differ from that. */
async function pictureOf(page, title, theme) {
  return card(page, title)
    .locator(`canvas[data-drawn="${theme}"]`)
    .evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      const pixels = new Uint32Array(data.buffer);
      return { red: data[0], inked: pixels.filter((pixel) => pixel !== pixels[0]).length };
    });
}

test("the gallery links to everything, and draws what is in view in the current theme", async () => {
  const page = await open("", { viewport: { width: 320, height: 640 } });
  assert.equal(await page.locator(".gallery-card").count(), 0);
  await button(page, "Gallery").click();
  await card(page, "Coupled oscillators").scrollIntoViewIfNeeded();
  const links = await page.locator("dialog[open] a").evaluateAll((all) => all.map((a) => a.hash));
  const models = engine.models().map(({ name }) => `#model=${name}`);
  const presets = Object.keys(engine.presets()).map((name) => `#preset=${name}`);
  assert.deepEqual(links.sort(), [...models, ...presets].sort());

  const light = await pictureOf(page, "Coupled oscillators", "light");
  assert.ok(light.red > 200 && light.inked > 1000);
  assert.equal(await card(page, "Double pendulum").locator("[data-drawn]").count(), 0);
  assert.match(await card(page, "Coupled oscillators").innerText(), /beats.*Try/s);
  assert.ok(await page.locator(".dialog-body").evaluate((list) => list.scrollWidth <= list.clientWidth));

  await page.emulateMedia({ colorScheme: "dark" });
  assert.ok((await pictureOf(page, "Coupled oscillators", "dark")).red < 50);
});

test("the keyboard opens a model from the gallery, and Back returns to the edits", async () => {
  const page = await open();
  await typeValue(page, "k", "77");
  await button(page, "Play").click();
  await button(page, "Gallery").press("Enter");
  await page.keyboard.press("Escape");
  await button(page, "Pause").waitFor();
  assert.ok(await button(page, "Gallery").evaluate((element) => element === document.activeElement));

  await page.keyboard.press("Enter");
  await page.getByRole("textbox", { name: "Search" }).pressSequentially("gallery simple pend");
  for (const _ of ["topic", "level", "problems only", "the first card"]) await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.waitForURL(/#preset=gallery\/simple-pendulum$/);
  await page.getByRole("heading", { level: 1, name: "Simple pendulum" }).waitFor();
  assert.equal(await page.locator("dialog[open]").count(), 0);

  await page.goBack();
  await settle(page);
  assert.equal(await box(page, "k").inputValue(), "77");
});

test("a search, a topic and a level narrow the gallery, and a problem opens from it", async () => {
  const page = await open();
  await button(page, "Gallery").click();
  const search = page.getByRole("textbox", { name: "Search" });
  const found = () => page.locator(".gallery-card a").evaluateAll((all) => all.map((a) => a.hash.slice(8)));
  await search.fill("HENON-heiles");
  assert.ok((await found()).includes("gallery/henon-heiles"));
  assert.ok((await found()).length < 6);

  await search.fill("no such thing as a zebra");
  await button(page, "Show everything").click();
  await page.getByLabel("Topic").selectOption({ label: "Projectiles and drag" });
  await page.getByLabel("Level").selectOption({ label: "First year" });
  await page.getByLabel("Problems only").check();
  const wanted = Object.entries(engine.presets())
    .filter(([, { view }]) => view?.topic === "projectiles" && view.level === "first-year")
    .map(([name]) => name);
  assert.deepEqual((await found()).sort(), wanted.sort());
  await page.getByRole("status").getByText(`${wanted.length} found`).waitFor();
  await assertAccessible(page, "dialog[open]");

  await card(page, "The dart").click();
  await page.waitForURL(/#preset=problems\/monkey-and-hunter$/);
  await page.getByRole("heading", { level: 1, name: "The dart" }).waitFor();
  assert.equal(await page.getByLabel("System and preset").inputValue(), new URL(page.url()).hash);
});

test("everything has a topic and a level", async () => {
  const exhibits = catalogue(engine).flatMap((group) => group.exhibits);
  const unplaced = exhibits.filter(({ topic, level }) => !(level && topic in SUBJECTS));
  assert.deepEqual(
    unplaced.map(({ name }) => name),
    [],
  );
});

test("the page downloads the problems only when they are needed", async () => {
  const scripts = [];
  const prepare = (page) =>
    page.on("response", (one) => one.url().endsWith(".js") && scripts.push(one.text()));
  const page = await open("#preset=gallery/cliff-throw", { prepare });
  const { title } = engine.presets()["problems/monkey-and-hunter"];
  const hasProblems = async () => (await Promise.all(scripts)).some((text) => text.includes(title));
  await settle(page);
  assert.ok(!(await hasProblems()));
  await page.evaluate(() => location.assign("#preset=problems/monkey-and-hunter"));
  await page.getByRole("heading", { level: 1, name: title }).waitFor();
  assert.ok(await hasProblems());
});
