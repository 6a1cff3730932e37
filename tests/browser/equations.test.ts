import assert from "node:assert/strict";
import { test } from "node:test";
import katex from "katex";
import { withShortBracketsWhole } from "../../web/ui/tex-parts.ts";
import { shownOfPresets, viewsOf } from "../engine/shown-equations.ts";
import { assertMeetsWcag } from "./accessible.ts";
import { button, linkTo, useSite } from "./site.ts";

const open = useSite();
const spring = {
  title: "A swinging spring",
  model: {
    coordinates: ["r", "theta"],
    parameters: { m: 1, k: 30, g: 9.81 },
    lagrangian: "m (r'^2 + r^2 theta'^2)/2 - k (r - 1)^2/2 + m g r cos(theta)",
  },
  initial: { r: 1.2, theta: 0.4 },
};

const sourceOf = (list) => list.locator("annotation").first().textContent();

test("the derivation is reached by mouse, and its coordinate chosen by keyboard", async () => {
  const page = await open(linkTo(spring));
  await page.getByRole("tab", { name: "Equations" }).click();
  await page.getByRole("radio", { name: "Step by step" }).click();
  const momentum = page.getByRole("list", { name: "The momentum" });
  assert.match(await sourceOf(momentum), /\\partial L.*= m \\dot\{r\}$/);
  await page.keyboard.press("Tab");
  await page.keyboard.press("ArrowDown");
  await momentum.locator("annotation", { hasText: "theta" }).waitFor({ state: "attached" });
  assert.match(await sourceOf(momentum), /= m r\^\{2\}.*\\dot\{\\theta\}$/);
  await assertMeetsWcag(page, ".panels");
});

test("an equation is checked with no answer in sight, and what was typed is kept", async () => {
  const page = await open(linkTo({ ...spring, view: { equations: "check" } }), { colorScheme: "dark" });
  const box = page.getByLabel("Your equation");
  const verdict = page.locator(".check-verdict").first();
  await box.waitFor();
  assert.equal(await page.locator(".equations-panel .katex").count(), 0);
  await box.fill(String.raw`r\ddot\theta + \dot r\dot\theta = -g\sin\theta`);
  assert.match(await sourceOf(page.getByRole("list", { name: "As it is read" })), /\\ddot\{\\theta\}/);
  await box.press("Enter");
  assert.match(await verdict.innerText(), /Not yet\. A factor is off/);
  await assertMeetsWcag(page, ".panels");

  await box.fill("r theta'' + 2 r' theta' = -zork");
  assert.equal(await verdict.count(), 0, "the old verdict goes with its text");
  await box.press("Enter");
  assert.equal(await verdict.locator("mark").innerText(), "zork");

  const right = "r theta'' + 2 r' theta' = -g sin(theta)";
  await box.fill(right);
  await button(page, "Check").click();
  assert.match(await verdict.innerText(), /^Right\./);
  await button(page, "Add another equation").click();
  await page.getByLabel("Equation 2").fill("r'' =");
  await page.getByRole("radio", { name: "Check mine" }).press("ArrowLeft");
  await page.keyboard.press("ArrowRight");
  assert.equal(await box.inputValue(), right);
  await page.reload();
  assert.equal(await box.inputValue(), right);
  assert.equal(await page.getByLabel("Equation 2").inputValue(), "r'' =");
});

test("no formula of any preset is wider than a phone's panel, nor its copied TeX than a page", async () => {
  const page = await open(linkTo({ ...spring, view: { equations: "all" } }), {
    viewport: { width: 390, height: 844 },
  });
  await page.locator(".equation-lines .katex").first().waitFor();
  const owners = new Map();
  for (const one of shownOfPresets()) {
    for (const { lines, source } of viewsOf(one).flat()) {
      // What is shorter than this cannot be too wide.
      for (const { tex } of lines)
        if (tex.length > 40) owners.set(`\\displaystyle ${withShortBracketsWhole(tex)}`, one.name);
      if (source.length > 120) owners.set(source, one.name);
    }
  }
  const items = [...owners].map(([tex, name]) => ({
    name,
    isPage: tex.startsWith("\\begin"),
    html: katex.renderToString(tex, { output: "html", strict: "ignore", maxExpand: 20_000 }),
  }));
  const tooWide = await page.evaluate(async (all) => {
    const list = document.querySelector(".equation-lines");
    list.innerHTML = all.map(({ html }) => `<li>${html}</li>`).join("");
    list.getBoundingClientRect();
    await document.fonts.ready;
    const em = Number.parseFloat(getComputedStyle(list.querySelector(".katex")).fontSize);
    return all.flatMap(({ name, isPage }, i) => {
      const item = list.children[i];
      const width = isPage ? item.querySelector(".katex-base").offsetWidth : item.scrollWidth;
      return width > (isPage ? 34.5 * em : list.clientWidth)
        ? [`${name}, ${width} px: ${item.textContent.slice(0, 80)}`]
        : [];
    });
  }, items);
  assert.ok(items.length > 300);
  assert.deepEqual(tooWide, []);
});
