import assert from "node:assert/strict";
import { test } from "node:test";
import { engine, near } from "../engine/support.ts";
import { degrees, g } from "./support.ts";

const thrown = (set) => engine.read(engine.presets()["gallery/cliff-throw"], { set });

test("the answers of the throw from a cliff are the parabola's, to the ends of its sliders", () => {
  for (const set of [{}, { alpha: 0, v: 1, h: 1, g: 25 }, { alpha: degrees(85), v: 30, h: 40, g: 8 }]) {
    const { alpha, v, h, g: gravity } = { alpha: degrees(50), v: 15, h: 10, g, ...set };
    const [across, up] = [v * Math.cos(alpha), v * Math.sin(alpha)];
    const down = Math.sqrt(up ** 2 + 2 * gravity * h);
    const { answers, warnings } = engine.answers(thrown(set));
    assert.deepEqual(warnings, []);
    near(answers.flight, (up + down) / gravity, 1e-9);
    near(answers.range, (across * (up + down)) / gravity, 1e-9);
    near(answers.top, h + up ** 2 / (2 * gravity), 1e-9);
    near(answers.dive, Math.atan2(down, across), 1e-9);
  }
});

test("from a cliff, a throw flatter than 45° goes farthest", () => {
  const { values, kind } = engine.solve(thrown({}), { vary: ["alpha=0:1.4"], maximize: "range" });
  assert.equal(kind, "best");
  near(values.alpha, Math.atan(15 / Math.sqrt(15 ** 2 + 2 * g * 10)), 1e-6);
});
