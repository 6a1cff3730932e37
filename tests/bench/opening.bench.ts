// How long the page is held up while it opens a large model, with and without the engine's pauses.
import { formatLink } from "../../src/package/link.ts";
import { beads, linkedChain } from "../engine/large-models.ts";
import { launchChromium, serveFolder, siteDir } from "../support/browser.ts";
import { OVERSIZED } from "../trust/oversized.ts";
import { rounded } from "./timing.ts";
import { chain } from "./workloads.ts";

const MODELS = {
  "1000 beads": { model: beads(1000), initial: { y500: 1 } },
  "Cartesian chain of 500 links": linkedChain(500, () => 0.5),
  "chain of 100 angles": chain(100, 0.3),
  "dense Lagrangian in 100 coordinates": OVERSIZED["a dense Lagrangian in 100 coordinates"].make(),
};

/** From the change of address until the model's plots have been on show for some frames. */
const WATCH = `(hash) => new Promise((resolve) => {
  const start = performance.now();
  let [last, longest] = [start, 0];
  const shown = [];
  location.hash = hash;
  (function frame() {
    const now = performance.now();
    [last, longest] = [now, Math.max(longest, now - last)];
    const isOpen = document.querySelector("h1").textContent === "Large" && document.querySelector(".plot canvas");
    if (isOpen && !document.querySelector(".stage-progress[role=status]")) shown.push(now - start);
    else shown.length = 0;
    if (shown.length === 10) resolve({ longest, total: shown[0] });
    else requestAnimationFrame(frame);
  })();
})`;

const server = await serveFolder(siteDir);
const browser = await launchChromium();

async function measure(scenario, suspends) {
  const page = await browser.newPage({ reducedMotion: "reduce" });
  if (!suspends) await page.addInitScript("delete WebAssembly.Suspending");
  await page.goto(server.url);
  await page.locator(".plot canvas").first().waitFor();
  const link = formatLink({ source: { key: "s", scenario: { ...scenario, title: "Large" } } });
  return page.evaluate(`(${WATCH})(${JSON.stringify(link)})`).finally(() => page.close());
}

const rows = {};
for (const [name, scenario] of Object.entries(MODELS)) {
  const [paused, plain] = [await measure(scenario, true), await measure(scenario, false)];
  rows[name] = {
    "open after (ms)": rounded(paused.total),
    "longest frame (ms)": rounded(paused.longest),
    "without pauses (ms)": rounded(plain.longest),
  };
}
console.table(rows);
await browser.close();
await server.close();
