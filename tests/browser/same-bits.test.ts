import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { json } from "node:stream/consumers";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { load } from "least-action";
import { distDir } from "../../tools/lib/paths.ts";
import { launchChromium } from "../support/browser.ts";
import { inFirefox } from "../support/firefox.ts";
import { bitsOf, END, finalStates, PRESETS } from "./same-bits-viewings.ts";

const engine = await load();

const PAGE_SCRIPT = `
  import { load } from "../../dist/index.js";
  import { finalStates } from "./same-bits-viewings.ts";
  const answer = await load().then(finalStates).then(
    (states) => ({ states, browser: navigator.userAgent }),
    (error) => ({ error: String(error) }),
  );
  await fetch("answer", { method: "POST", body: JSON.stringify(answer) });`;

const [script] = buildSync({
  stdin: { contents: PAGE_SCRIPT, resolveDir: import.meta.dirname },
  bundle: true,
  format: "esm",
  write: false,
}).outputFiles;

const FILES = {
  "/": ["text/html", '<!doctype html><script type="module" src="page.js"></script>'],
  "/page.js": ["text/javascript", script.text],
  "/engine.wasm": ["application/wasm", readFileSync(join(distDir, "engine.wasm"))],
};

/** Serves a page that computes the states and posts them back. */
async function servePage(context) {
  const server = createServer((request, response) => {
    if (request.method === "POST") json(request).then((answer) => server.emit("answer", answer));
    const [type, body] = FILES[request.url] ?? ["text/plain", ""];
    response.writeHead(200, { "content-type": type }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close().closeAllConnections());
  const answer = once(server, "answer").then(([posted]) => posted);
  return { url: `http://127.0.0.1:${server.address().port}/`, answer };
}

const endOf = (scenario) => engine.run({ ...scenario, duration: END }, { times: [END] }).columns;
const truths = Object.fromEntries(PRESETS.map((name) => [name, endOf(engine.presets()[name])]));

function assertSameBits({ states, error }) {
  assert.equal(error, undefined);
  for (const preset of PRESETS) {
    assert.equal(Object.keys(states[preset]).length, 3);
    for (const [viewing, state] of Object.entries(states[preset]))
      assert.deepEqual(state, bitsOf(truths[preset]), `${preset}, ${viewing}`);
  }
}

test("both motions are chaotic enough that a slip in the last digits would show", () => {
  for (const [preset, nudged, column] of [
    [PRESETS[0], "theta1", "x2"],
    [PRESETS[1], "jack_theta", "jack_theta"],
  ]) {
    const scenario = engine.presets()[preset];
    const initial = { ...scenario.initial, [nudged]: scenario.initial[nudged] * (1 + 1e-15) };
    assert.ok(
      Math.abs(endOf({ ...scenario, initial })[column][0] - truths[preset][column][0]) > 1e-3,
      preset,
    );
  }
});

test("in Node, the state after 100 s does not depend on how it was watched", async () => {
  assertSameBits({ states: await finalStates(engine) });
});

test("Chromium ends on the same bits as Node", { timeout: 600_000 }, async (context) => {
  const { url, answer } = await servePage(context);
  const browser = await launchChromium();
  context.after(() => browser.close());
  await (await browser.newPage()).goto(url, { waitUntil: "commit" });
  assertSameBits(await answer);
});

test("Firefox ends on the same bits as Node", async (context) => {
  const { url, answer } = await servePage(context);
  const posted = await inFirefox(url, answer);
  assertSameBits(posted);
  assert.match(posted.browser, /Firefox/);
});
