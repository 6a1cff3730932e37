// A large model is opened between frames, while the engine goes on serving other calls.
import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { distDir } from "../../tools/lib/paths.ts";
import { beads, linkedChain } from "../engine/large-models.ts";
import { engine } from "../engine/support.ts";
import { createRandom, randomSystem, range } from "../trust/random.ts";
import { assertAccessible } from "./accessible.ts";
import { box, button, linkTo, reading, seek, useSite, valueRow } from "./site.ts";

const open = useSite();
const CHAIN = { ...linkedChain(120, () => 0.5), duration: 1 };
const SMALL = { model: "elastic-pendulum", duration: 1 };

/** A clock that races makes the engine pause wherever it can, however fast the machine is. */
const RACING_CLOCK = "{ let now = 0; performance.now = () => (now += 100); }";

const [bundle] = buildSync({
  stdin: {
    resolveDir: distDir,
    contents: `
      import { load } from "./index.js";
      window.loading = load();
      window.nextTask = () => new Promise((resume) => {
        const { port1, port2 } = new MessageChannel();
        port1.onmessage = resume;
        port2.postMessage(null);
      });`,
  },
  bundle: true,
  format: "esm",
  write: false,
}).outputFiles;

/** Evaluates `script`, a function of the package's engine and of `argument`, in a page. */
async function withEngine(script, argument) {
  const page = await open("", {
    async prepare(page) {
      await page.route("**/package/index.js", (route) =>
        route.fulfill({ contentType: "text/javascript", body: bundle.text }),
      );
      await page.route("**/package/engine.wasm", (route) =>
        route.fulfill({ path: join(distDir, "engine.wasm") }),
      );
    },
  });
  await page.evaluate('import("./package/index.js").then(() => loading)');
  await page.evaluate(RACING_CLOCK);
  return page.evaluate(`loading.then((engine) => (${script})(engine, ${JSON.stringify(argument)}))`);
}

const endOf = (scenario, column) =>
  engine.run(scenario, { times: [1], columns: [column] }).columns[column][0];

test("whatever else the engine does during the pauses, each motion has the bits of one opened at once", async () => {
  const random = createRandom(1);
  const cases = [[CHAIN, "x119"], ...range(3, (i) => [randomSystem(random, 5 + 2 * i), "q0"])];
  const found = await withEngine(
    `async (engine, [cases, small]) => {
      const found = [];
      for (const [scenario, column] of cases) {
        let motion;
        const opening = Promise.resolve(engine.openWithPauses(scenario)).then((opened) => { motion = opened; });
        const meanwhile = new Set();
        let pauses = 0;
        for (; !motion; pauses++) {
          meanwhile.add(engine.run(small, { times: [1] }).columns.theta[0]);
          try { engine.read({ model: { coordinates: ["x"], lagrangian: "x'^2 - k" + pauses } }); } catch {}
          if (pauses === 2) engine.open(scenario).dispose();
          await Promise.race([opening, nextTask()]);
        }
        motion.advance(1);
        const again = engine.openWithPauses(scenario);
        found.push({
          end: motion.sample([1], [column])[column][0],
          meanwhile: [...meanwhile],
          paused: pauses > 3,
          keptForNextTime: !(again instanceof Promise),
        });
      }
      return found;
    }`,
    [cases, SMALL],
  );
  const meanwhile = [endOf(SMALL, "theta")];
  assert.deepEqual(
    found,
    cases.map(([scenario, column]) => ({
      end: endOf(scenario, column),
      meanwhile,
      paused: true,
      keptForNextTime: true,
    })),
  );
});

test("an opening can be given up or refused part of the way, and the next waits its turn", async () => {
  const faulty = { ...CHAIN, initial: { ...CHAIN.initial, z: 1 } };
  const found = await withEngine(
    `async (engine, [chain, faulty]) => {
      let asked = 0;
      const openings = [
        engine.openWithPauses(chain, () => ++asked < 3),
        engine.openWithPauses(faulty),
        engine.openWithPauses(chain),
      ];
      const [abandoned, refused, opened] = await Promise.allSettled(openings);
      opened.value.advance(1);
      return [asked, abandoned.reason.message, refused.reason.field, opened.value.sample([1], ["x119"]).x119[0]];
    }`,
    [CHAIN, faulty],
  );
  assert.deepEqual(found, [
    3,
    "The engine failed: the motion is no longer wanted",
    "initial.z",
    endOf(CHAIN, "x119"),
  ]);
});

const STRING = { model: beads(300), initial: { y0: 1 }, duration: 2, view: { plots: [{ y: ["y0"] }] } };

for (const [how, script] of [
  ["with pauses", RACING_CLOCK.replace("100", "20")],
  ["in a browser that cannot pause", "delete WebAssembly.Suspending"],
]) {
  test(`the page opens a large model ${how}, and leaves one that is no longer wanted`, async () => {
    const page = await open(linkTo(CHAIN), { prepare: (page) => page.addInitScript(script) });
    await page.evaluate((hash) => Object.assign(location, { hash }) && undefined, linkTo(STRING));
    await valueRow(page, "y0_dot").or(valueRow(page, "y1")).first().waitFor();
    await page.locator('.legend [data-column="y0"]').waitFor();
    await seek(page, 1);
    assert.ok(Math.abs((await reading(page, "y0")) - endOf(STRING, "y0")) < 1e-3);
  });
}

test("a long list of values shows its first rows, and more by keyboard", async () => {
  const page = await open(linkTo(STRING));
  const more = button(page, "Show more (560 left)");
  await more.press("Enter");
  await button(page, "Show more (520 left)").waitFor();
  const names = await page
    .locator(".value-row[data-name]")
    .evaluateAll((rows) => rows.map((row) => row.dataset.name));
  assert.equal(await page.evaluate('document.activeElement.closest(".value-row").dataset.name'), names[40]);
  assert.equal(await box(page, names[79]).inputValue(), "0");
  await assertAccessible(page);
});
