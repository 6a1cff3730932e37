import assert from "node:assert/strict";
import { test } from "node:test";
import { engine, near, refusal, typed } from "./support.ts";

const friction = [{ name: "belt", slip: "x' - 0.5", normal: 10, kinetic: 0.3, static: 0.5 }];
const belt = { ...typed(["x"], "x'^2/2 - 2 x^2", { x_dot: 0.5 }, { friction }), duration: 200 };
// It slips at x = 5/4, swings about x = 3/4 at 2 rad/s, sticks at x = 1/4 and is carried back in 2 s.
const PERIOD = 2 + Math.PI - Math.atan(2);

test("a section on stick or slip follows a belt's cycle, and chooses no start", () => {
  for (const [section, place] of Object.entries({ "belt.stick": 0.25, "belt.slip": 1.25 })) {
    const { t, x } = engine.poincare(belt, { section, columns: ["t", "x"] }).columns;
    near(t.at(-1) - t.at(-2), PERIOD, 1e-9);
    near(x.at(-1), place, 1e-9);
  }
  const starts = { section: "belt.stick", plane: ["x", "x_dot"], starts: [[0.3, 0.5]] };
  refusal(() => engine.poincare(belt, starts), /sticks or slips/);
});

test("the spectrum has the belt's period, and twins keep their lag", () => {
  near(engine.spectrum(belt, { column: "x" }).peaks[0].frequency, (2 * Math.PI) / PERIOD, 5e-3);
  const { separations } = engine.twins(belt, { count: 2, name: "x", offset: 1e-6 });
  // The lag is 2e-6 s, and the greatest speed is the root of 5/4.
  near(Math.max(...separations.at(-1)) / 2e-6, Math.sqrt(1.25), 0.02);
});

test("a cycle of stick and slip has the exponent 0, found by neighbours", () => {
  const { exponent, method, warnings } = engine.lyapunov(belt);
  assert.deepEqual([method, warnings], ["neighbours", []]);
  near(exponent, 0, 0.02);
  refusal(() => engine.lyapunov(belt, { method: "variational" }), /friction/);
});

test("modes are refused by the friction's name", () => {
  refusal(() => engine.modes(belt), /the friction belt/);
});

test("friction between two blocks keeps only their total momentum", () => {
  const friction = [{ name: "rub", slip: "x' - y'", normal: 1, kinetic: 0.3 }];
  const blocks = typed(["x", "y", "z"], "(x'^2 + 2 y'^2 + z'^2)/2", { x_dot: 1 }, { friction });
  const { quantities } = engine.conserved(blocks, { formulas: ["x' + 2 y'", "x' + y'"] });
  assert.deepEqual(
    quantities.map(({ conserved }) => conserved),
    [false, false, false, true, true, false],
  );
  assert.match(quantities[0].reason, /the friction rub/);
});
