import assert from "node:assert/strict";
import { test } from "node:test";
import { DATA, unpackValues } from "../../web/player/measured/setting.ts";
import { engine } from "../engine/support.ts";
import { madeUpReadings, TRUTH } from "./made-up-readings.ts";

const preset = engine.presets()["gallery/pendulum-lab"];
const data = DATA.read(preset.view.data);
const [times, values] = data.columns.map((column) => unpackValues(column.values));
const fit = (vary) => engine.fit(preset, { times, match: [{ formula: "theta", values, unit: "deg" }], vary });

test("the pendulum lab's readings are made up, and it says so", () => {
  assert.equal(String(Array.from(times, (t, row) => [t, values[row]])), String(madeUpReadings()));
  for (const text of [preset.description, data.title]) assert.match(text, /made.up/i);
});

test("its fit finds the values that made them, and cannot tell g from l", () => {
  const found = fit(data.vary);
  assert.ok(found.converged);
  assert.deepEqual(found.inseparable, []);
  for (const name of data.vary) {
    const error = found.uncertainties[name];
    assert.ok(Math.abs(found.values[name] - TRUTH[name]) < 3 * error && error < 0.03 * TRUTH[name], name);
  }
  assert.deepEqual(
    fit([...data.vary, "l"]).inseparable.map((names) => names.toSorted()),
    [["g", "l"]],
  );
});
