import assert from "node:assert/strict";
import { after, test } from "node:test";
import { distDir } from "../../tools/lib/paths.ts";
import { launchChromium, serveFolder } from "../support/browser.ts";

const HARNESS = `<!doctype html><title>Harness</title><script type="module">
  import { load } from "./index.js";
  const engine = window.engine = await load();
  const motion = engine.open({
    model: {
      coordinates: ["x", "y"],
      lagrangian: "x'^2 + y'^2 - x^2 - y^2",
      scene: [{ type: "mass", at: ["x", "y"], name: "bob" }, { type: "label", at: [0, 0], text: "WWW" }],
    },
    initial: { x: 1, y_dot: 1 },
  });
  motion.advance(10);
  window.mount = (options) => {
    const box = document.body.appendChild(document.createElement("div"));
    box.style.cssText = "width: 300px; height: 200px";
    const stage = engine.createStage(box, options);
    const read = (x, y, side) => {
      const context = new OffscreenCanvas(300, 200).getContext("2d");
      context.drawImage(box.firstChild, 0, 0, 300, 200);
      return [...context.getImageData(x - (side >> 1), y - (side >> 1), side, side).data];
    };
    return {
      stage,
      box,
      draw: (t, options) => stage.draw(motion, t, options),
      bodyColor: () => read(stage.bodies()[0].x, stage.bodies()[0].y, 1).slice(0, 3),
      hasText: () => Math.min(...read(150, 100, 12)) < 150,
    };
  };
</script>`;
const BLUE = [0x00, 0x72, 0xb2];

const [browser, server] = await Promise.all([launchChromium(), serveFolder(distDir)]);
after(() => Promise.all([browser.close(), server.close()]));

async function open(context, { withoutWebGl, ...settings } = {}) {
  const page = await browser.newPage(settings);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  context.after(async () => {
    await page.close();
    assert.deepEqual(errors, []);
  });
  if (withoutWebGl) {
    await page.addInitScript(`const { getContext } = HTMLCanvasElement.prototype;
      HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
        return kind === "2d" ? getContext.call(this, kind, ...rest) : null;
      };`);
  }
  const url = new URL("harness.html", server.url).href;
  await page.route(url, (route) => route.fulfill({ contentType: "text/html", body: HARNESS }));
  await page.goto(url);
  await page.waitForFunction(() => window.mount);
  return page;
}

for (const renderer of ["webgl", "software"]) {
  test(`${renderer} draws bodies and text at the screen's density, also after a resize`, async (context) => {
    const page = await open(context, { deviceScaleFactor: 2, withoutWebGl: renderer === "software" });
    const seen = await page.evaluate(() => {
      const { stage, box, draw, bodyColor, hasText } = mount();
      stage.resize(0, 0);
      draw(0);
      stage.resize(100, 100);
      draw(0, { show: { labels: false } });
      const unlabelled = !hasText();
      stage.resize(300, 200);
      draw(Math.PI / 2);
      const { width, height } = box.firstChild;
      const top = stage.hitTest(150, 18)?.name;
      return {
        renderer: stage.renderer,
        width,
        height,
        color: bodyColor(),
        unlabelled,
        text: hasText(),
        top,
      };
    });
    const expected = { width: 600, height: 400, color: BLUE, unlabelled: true, text: true, top: "bob" };
    assert.deepEqual(seen, { renderer, ...expected });
  });
}

test("labels at one place move apart, so that each shows all of its ink", async (context) => {
  const page = await open(context, { withoutWebGl: true });
  const [one, three] = await page.evaluate(() =>
    [1, 3].map((count) => {
      const scene = Array(count).fill({ type: "label", at: [0, 0], text: "HEM", color: 1 });
      const motion = engine.open({ model: { coordinates: ["x"], lagrangian: "x'^2", scene } });
      const { stage, box } = mount();
      stage.draw(motion, 0);
      const pen = new OffscreenCanvas(300, 200).getContext("2d");
      pen.drawImage(box.firstChild, 0, 0, 300, 200);
      const { data } = pen.getImageData(0, 0, 300, 200);
      return data.reduce((ink, red, i) => (i % 4 === 0 ? ink + Math.max(0, red - data[i + 2]) : ink), 0);
    }),
  );
  assert.ok(Math.abs(three / one - 3) < 0.1, `${three / one} times the ink`);
});

test("stages share an engine, and hand its WebGL context on", async (context) => {
  const page = await open(context);
  const seen = await page.evaluate(() => {
    const [first, second] = [mount(), mount()];
    const log = [];
    for (const turn of [first, second, "release", second, first]) {
      if (turn === "release") first.stage.release();
      else turn.draw(log.length);
      if (turn !== "release") log.push([turn.stage.renderer, turn.bodyColor(), turn.hasText()]);
    }
    second.stage.dispose();
    return { log, canvases: document.querySelectorAll("canvas").length };
  });
  const log = ["webgl", "software", "webgl", "software"].map((renderer) => [renderer, BLUE, true]);
  assert.deepEqual(seen, { log, canvases: 1 });
});

test("a lost context leaves the picture up, and WebGL returns after a release", async (context) => {
  const page = await open(context);
  await page.evaluate(() => {
    window.view = mount();
    view.draw(1);
    view.box.firstChild.getContext("webgl").getExtension("WEBGL_lose_context").loseContext();
  });
  await page.waitForFunction(() => view.stage.renderer === "software");
  assert.deepEqual(await page.evaluate("view.bodyColor()"), BLUE);
  await page.evaluate("view.stage.release(), view.draw(2)");
  assert.deepEqual(await page.evaluate("[view.stage.renderer, view.bodyColor()]"), ["webgl", BLUE]);
});

test("SDL takes no keys, wheel or title", async (context) => {
  const page = await open(context);
  const seen = await page.evaluate(() => {
    const { stage, box, draw } = mount();
    draw(1);
    const init = { bubbles: true, cancelable: true };
    const events = [
      new WheelEvent("wheel", { ...init, deltaY: 100 }),
      new KeyboardEvent("keydown", { ...init, key: "Tab", keyCode: 9 }),
      new KeyboardEvent("keyup", { ...init, key: "a", keyCode: 65 }),
    ];
    return [stage.renderer, events.map((event) => box.firstChild.dispatchEvent(event)), document.title];
  });
  assert.deepEqual(seen, ["webgl", [true, true, true], "Harness"]);
});
