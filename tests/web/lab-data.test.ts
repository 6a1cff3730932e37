import assert from "node:assert/strict";
import { test } from "node:test";
import { suggestMatches } from "../../web/panels/data/suggest.ts";
import { withUncertainty } from "../../web/panels/data/uncertainty.ts";
import { DATA, unpackValues } from "../../web/player/measured/setting.ts";
import { MAX_POINTS, rowsToDraw } from "../../web/player/measured/thinning.ts";
import { engine } from "../engine/support.ts";

test("a value is rounded to two digits of its uncertainty", () => {
  for (const [value, uncertainty, text] of [
    [9.81234, 0.01372, "9.812 ± 0.014"],
    [9.81234, 0.0999, "9.81 ± 0.10"],
    [-0.00004, 0.012, "0.000 ± 0.012"],
    [-1234.5, 23, "−1235 ± 23"],
    [123456, 2345, "(1.235 ± 0.023)e5"],
    [6.674e-11, 1.5e-13, "(6.674 ± 0.015)e−11"],
    [2, 1e-17, "2 ± 1e−17"],
    [0, 0, "0 ± 0"],
    [9.81234, Number.POSITIVE_INFINITY, "9.812"],
  ])
    assert.equal(withUncertainty(value, uncertainty), text);
});

test("headers are matched by name, label and unit, and never against their unit", () => {
  for (const [preset, headers, expected] of [
    ["simple-pendulum", "Angle:deg Time:ms", "theta t"],
    ["simple-pendulum", "t X:cm y:kg v_{x} θ", "t x   theta"],
    ["simple-pendulum", "Frame Zeit:s Winkel:°", " t theta"],
    ["simple-pendulum", "t A:rad B:rad", "t  "],
    ["double-pendulum", "Time:s Inner:rad Outer:rad", "t theta1 theta2"],
    ["bouncing-ball", "t y v_{y}:m/s constructor", "t y y_dot "],
  ]) {
    const motion = engine.open(engine.presets()[`gallery/${preset}`]);
    const model = { engine, description: motion.description, quantity: (text) => motion.quantity(text) };
    const columns = headers.split(" ").map((header) => {
      const [name, unit = ""] = header.split(":");
      return { name, unit, fault: "" };
    });
    assert.equal(suggestMatches(columns, model).join(" "), expected, headers);
    motion.dispose();
  }
});

test("a long table is thinned, and keeps its stray readings", () => {
  const times = Float64Array.from({ length: 200_000 }, (_, row) => row / 1000);
  const values = times.map(Math.sin);
  [values[54_321], values[54_322], values[99_999]] = [7, Number.NaN, -7];
  const rows = rowsToDraw(times, values, { from: 10, to: 150 });
  assert.ok(rows.length <= MAX_POINTS && rows.length > MAX_POINTS / 2);
  assert.ok(rows.includes(54_321) && rows.includes(99_999) && !rows.includes(54_322));
  assert.ok(rows.every((row) => row >= 10_000 && row <= 150_000));
  assert.deepEqual(rowsToDraw(times, values, { from: 54.32, to: 54.323 }), [54_320, 54_321, 54_323]);
});

test("anything in view.data reads as a table or as none", () => {
  for (const raw of [undefined, null, 3, "t,x", [], { columns: 5 }, { columns: [] }])
    assert.equal(DATA.read(raw), undefined);
  const read = DATA.read({
    columns: [null, { name: 1, values: [1] }],
    match: [{}, "x", "y"],
    vary: "g",
    from: "1",
  });
  assert.deepEqual([read.match, read.vary, read.from], [["", "x"], [], undefined]);
  assert.deepEqual(read.columns[1], { name: "", unit: "", values: "", fault: "" });
  assert.deepEqual([...unpackValues("1,, ,x,1e999,-2e-3")], [1, ...Array(4).fill(Number.NaN), -0.002]);
});
