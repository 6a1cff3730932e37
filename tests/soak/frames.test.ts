// A picture from a moving frame must be the picture of the closed form in that frame: bodies, trails, velocity
// arrows and framing.
import assert from "node:assert/strict";
import { test } from "node:test";
import { engine } from "../engine/support.ts";
import { soak } from "./soak.ts";

const DURATION = 2;
const LOOK = { width: 240, height: 180, show: { velocities: true } };

function picture(scenario, frame) {
  const motion = engine.open({ duration: DURATION, ...scenario });
  try {
    motion.advance(DURATION);
    return engine.renderImage(motion, 0.9 * DURATION, { ...LOOK, frame }).data;
  } finally {
    motion.dispose();
  }
}

/** Bodies at these formulas of t. The label stands for the frame's origin, which is always in view. */
function closedForm(parameters, ...points) {
  const origin = { type: "label", at: points[0].map(() => 0), text: "O" };
  const scene = [origin, ...points.map((at) => ({ type: "mass", at }))];
  return picture({ model: { coordinates: ["q"], parameters, lagrangian: "q'^2", scene } });
}

const differing = (a, b) => a.filter((value, i) => Math.abs(value - b[i]) > 40).length;

function assertSeen(scenario, frame, truth) {
  assert.ok(differing(picture(scenario, frame), truth) < 12, "the frame's picture is not the closed form's");
  assert.ok(differing(picture(scenario), truth) > 100, "the frame changes nothing");
}

function drawn(random, names) {
  return Object.fromEntries(names.map((name) => [name, random.between(0.5, 2)]));
}

function free(parameters, coordinates, initial) {
  const lagrangian = coordinates.map((name) => `${name}'^2`).join(" + ");
  return {
    model: { coordinates, parameters, lagrangian, scene: [{ type: "mass", at: coordinates }] },
    initial,
  };
}

const COUNT = { quick: 3, long: 200 };

soak("a free particle curves as seen from a turntable that is carried along", COUNT, (random) => {
  const values = drawn(random, ["a", "u", "w", "c"]);
  const [x, y] = ["(a - c*t^2)", "(u*t)"];
  const truth = closedForm(values, [`${x}*cos(w*t) + ${y}*sin(w*t)`, `${y}*cos(w*t) - ${x}*sin(w*t)`]);
  assertSeen(free(values, ["x", "y"], { x: "a", y_dot: "u" }), { origin: "(c*t^2, 0)", angle: "w*t" }, truth);
});

soak("in space a frame turns about its axis", COUNT, (random) => {
  const values = drawn(random, ["a", "u", "w"]);
  const truth = closedForm(values, ["u*t", "a*cos(w*t)", "-a*sin(w*t)"]);
  assertSeen(
    free(values, ["x", "y", "z"], { y: "a", x_dot: "u" }),
    { angle: "w*t", axis: "(3, 0, 0)" },
    truth,
  );
});

const pair = (parameters) => ({
  model: {
    coordinates: ["x1", "y1", "x2", "y2"],
    parameters,
    lagrangian: "m*(x1'^2 + y1'^2)/2 + M*(x2'^2 + y2'^2)/2 - 3*(m*y1 + M*y2)",
    scene: [1, 2].map((i) => ({ type: "mass", at: [`x${i}`, `y${i}`], name: `ball${i}` })),
  },
  initial: { x2: 1, y1_dot: "u" },
});

soak("falling bodies go straight as seen from one of them, or from their centre of mass", COUNT, (random) => {
  const values = drawn(random, ["m", "M", "u"]);
  assertSeen(pair(values), { origin: "ball2" }, closedForm(values, [-1, "u*t"], [0, 0]));
  const truth = closedForm(values, ["-M/(m + M)", "u*t*M/(m + M)"], ["m/(m + M)", "-u*t*m/(m + M)"]);
  assertSeen(pair(values), { origin: "centre of mass" }, truth);
});

test("a frame takes the axes of a rigid body", () => {
  const bodies = [
    { name: "table", at: [0, 0], angle: "2*t", shape: { type: "disk", radius: 1 } },
    { name: "puck", mass: 1, shape: { type: "point" } },
  ];
  const scenario = { model: { bodies }, initial: { puck_x_dot: 0.4 } };
  const motion = engine.open(scenario);
  assert.deepEqual(engine.describeFrames(motion), { turning: ["table"], centreOfMass: false });
  assertSeen(scenario, { origin: "table", angle: "table" }, picture(scenario, { angle: "2*t" }));
});

test("a frame's mistake names its part, and a picture of states has no frames", () => {
  const motion = engine.open(free({}, ["x", "y"], {}));
  for (const [part, text, reason] of [
    ["origin", "nobody", /nobody/],
    ["origin", "t", /vector/],
    ["origin", "centre of mass", /each body's mass/],
    ["angle", "(t, t)", /number/],
    ["angle", "x''", /accelerations/],
  ]) {
    const field = `view.frame.${part}`;
    assert.throws(() => engine.describeFrames(motion, { [part]: text }), { field, reason });
  }
  assert.equal(
    engine.describeFrames(engine.open({ model: { coordinates: ["q"], lagrangian: "q'^2" } })),
    null,
  );
});
