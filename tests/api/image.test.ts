import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { load } from "least-action";

const engine = await load();

function open(scenario) {
  const motion = engine.open(scenario);
  motion.advance(motion.description.duration);
  return motion;
}

const colorAt = ({ data, width }, x, y) =>
  `#${Buffer.from(data.slice(4 * (y * width + x), 4 * (y * width + x) + 3)).toString("hex")}`;

/** A mass at x = cos t in a window from -2 to 2. */
const oscillator = {
  model: {
    coordinates: ["x"],
    lagrangian: "x'^2 - x^2",
    scene: {
      window: [
        [-2, -1],
        [2, 1],
      ],
      shapes: [{ type: "mass", at: ["x", 0.5], radius: 0.2, trail: false, name: "bob" }],
    },
  },
  initial: { x: 1 },
};

test("an image shows a mass where the closed form puts it, with smooth edges", () => {
  const motion = open(oscillator);
  for (const theme of ["light", "dark"]) {
    const image = engine.renderImage(motion, 2, { width: 400, height: 200, theme });
    const { background, series } = engine.palette(theme);
    const x = Math.round(200 + 100 * Math.cos(2));
    assert.equal(image.data.length, 4 * 400 * 200);
    for (const offset of [-17, 0, 17]) assert.equal(colorAt(image, x + offset, 50), series[0]);
    for (const offset of [-23, 23]) assert.equal(colorAt(image, x + offset, 50), background);
    const shades = new Set(Array.from({ length: 50 }, (_, i) => colorAt(image, x - 25 + i, 30)));
    assert.ok(shades.size > 5, "the rim passes through many shades");
  }
});

test("a damaged camera is ignored, and an impossible size refused", () => {
  const motion = open(oscillator);
  const size = { width: 80, height: 40 };
  const damaged = { zoom: "big", pan: [Number.NaN], orbit: 3, follow: 7 };
  assert.deepEqual(
    engine.renderImage(motion, 1, { ...size, camera: damaged }),
    engine.renderImage(motion, 1, size),
  );
  assert.throws(() => engine.renderImage(motion, 1, { width: 1e5, height: 10 }), /8192/);
});

test("a scene describes its bodies, colours and toggles", () => {
  const { colors, ...scene } = engine.describeScene(open(oscillator));
  assert.deepEqual(scene, {
    dimensions: 2,
    bodies: [{ name: "bob", color: 0 }],
    toggles: ["velocities", "scale"],
    follow: null,
  });
  assert.deepEqual({ ...colors }, { x: 0, x_dot: 0, x_ddot: 0, p_x: 0 });
});

test("the manual's example opens, and the manual names every shape and key", () => {
  const manual = readFileSync(new URL("../../docs/scenes.md", import.meta.url), "utf8");
  const [, example] = /```json\n(.*?)```/s.exec(manual);
  assert.equal(engine.describeScene(open(example)).bodies[0].name, "bob");
  const words = engine.shapeKinds().flatMap(({ type, fields }) => [type, ...fields.map(({ key }) => key)]);
  assert.ok(words.includes("spring"));
  for (const word of words) assert.ok(manual.includes(`\`${word}\``), word);
});

test("magnifying is drawing on a denser screen", () => {
  const motion = open(oscillator);
  const size = { width: 200, height: 100, show: { scale: true } };
  const large = engine.renderImage(motion, 1, { ...size, magnify: 2 });
  assert.deepEqual(large, engine.renderImage(motion, 1, { ...size, pixelRatio: 2 }));
  assert.notDeepEqual(large, engine.renderImage(motion, 1, size));
});

test("given arrows share one scale", () => {
  const { background, series } = engine.palette("light");
  const arrows = [
    { at: [0, -0.5], vector: [10, 0], label: "", color: 1 },
    { at: [0, -0.5], vector: [-5, 0], label: "", color: 2 },
  ];
  for (const [arrowScale, pixels] of [
    [0.1, 100],
    [undefined, 50],
  ]) {
    const image = engine.renderImage(open(oscillator), 0, { width: 400, height: 200, arrows, arrowScale });
    const along = (offset) => colorAt(image, 200 + offset, 150);
    assert.deepEqual([pixels - 8, pixels + 2].map(along), [series[1], background]);
    assert.deepEqual([8 - pixels / 2, -2 - pixels / 2].map(along), [series[2], background]);
  }
});
