import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "least-action";
import { assertMeetsWcag } from "./accessible.ts";
import { button, linkTo, seek, stagePicture, useSite } from "./site.ts";

const open = useSite();
const engine = await load();

const field = (page, name) => page.getByRole("textbox", { name, exact: true });
const tick = (page, name) => page.getByRole("checkbox", { name, exact: true });
const fold = (page, name) => page.locator(".fold-toggle", { hasText: new RegExp(`^${name}`) });
const says = (page, text) => page.locator(".editor").getByText(text).first().waitFor();
const runs = (page) => says(page, "The model runs.");
const focused = (page, name) => page.locator(`[aria-label="${name}"]:focus`).waitFor();
const invalid = (page, name) => page.locator(`[aria-label="${name}"][aria-invalid="true"]`).waitFor();
const near = (actual, expected) => assert.ok(Math.abs(actual - expected) < 1e-5, `${actual} ≠ ${expected}`);

async function scenarioIn(page) {
  await button(page, "JSON").click();
  const scenario = JSON.parse(await field(page, "The scenario as JSON").inputValue());
  await button(page, "Form").click();
  return scenario;
}

async function edit(scenario, options) {
  const page = await open(linkTo(scenario), options);
  await page.getByRole("tab", { name: "Edit", exact: true }).click();
  await field(page, "Title").waitFor();
  return page;
}

/** Two uniform rods of 1 kg and 1 m, by their angles from the horizontal. */
const DOUBLE_PENDULUM = {
  model: {
    coordinates: ["a", "b"],
    lagrangian: "2/3 a'^2 + 1/6 b'^2 + 1/2 a' b' cos(a - b) - 9.81 (3/2 sin(a) + 1/2 sin(b))",
  },
};

const HANDS = {
  mouse: { press: (control) => control.click() },
  keyboard: { press: (control) => control.press("Space") },
  touch: {
    press: (control) => control.tap(),
    hasTouch: true,
    isMobile: true,
    viewport: { width: 390, height: 800 },
  },
};

for (const [hand, { press, ...options }] of Object.entries(HANDS)) {
  test(`by ${hand}, with no JSON: a double pendulum of pinned rods, and a disk that falls on the ground`, async () => {
    const page = await open("", options);
    await press(button(page, "New model"));
    await focused(page, "Coordinate 1");
    assert.equal(await fold(page, "(Pins|Collisions)").count(), 0);
    await press(fold(page, "Bodies"));
    for (const [i, shape] of ["rod", "rod", "disk", "ground"].entries()) {
      await press(button(page, `Add body: ${shape}`));
      await focused(page, `Body ${i + 1} name`);
      await runs(page);
    }
    await press(fold(page, "Pins"));
    await press(button(page, "Pin rod to the world"));
    // A second tap on the same spot would count as a double one.
    await press(field(page, "Pin to x"));
    await page.keyboard.type("1/2");
    await press(button(page, "Pin rod2 to rod"));
    await press(fold(page, "Collisions"));
    await press(tick(page, "disk collides with ground"));
    await field(page, "Collision 1 restitution").fill("0.5");
    await field(page, "Body 3 name").fill("");
    await page.keyboard.type("ball");
    await page.keyboard.press("Enter");
    await runs(page);
    assert.ok(await tick(page, "ball collides with ground").isChecked());
    const atStart = await stagePicture(page);
    await seek(page, 0.5);
    assert.ok(!atStart.equals(await stagePicture(page)), "the picture moves");

    await press(tick(page, "Frame a few metres, not the whole motion"));
    const scenario = await scenarioIn(page);
    assert.deepEqual(Object.keys(scenario.model).sort(), ["bodies", "collisions", "constraints", "gravity"]);
    assert.equal(scenario.model.constraints[1], "rod2(-0.5, 0) = rod(1/2, 0)");
    // The ball falls 2.25 m, and rises a quarter of that in half the time.
    const times = [1.5 * Math.sqrt((2 * 2.25) / 9.81)];
    const { columns, warnings } = engine.run({ ...scenario, duration: 1.1 }, { times });
    const truth = engine.run({ ...DOUBLE_PENDULUM, duration: 1.1 }, { times }).columns;
    assert.deepEqual(warnings, []);
    near(columns.ball_y[0], 0.25 + 2.25 / 4);
    near(columns.rod_theta[0], truth.a[0]);
    near(columns.rod2_theta[0], truth.b[0]);
  });
}

const MIXED = {
  model: {
    gravity: 9.81,
    bodies: [
      { name: "ball", mass: 1, shape: { type: "disk", radius: 0.25 } },
      { name: "floor", shape: { type: "ground" } },
      {
        name: "peg[i]",
        for: "i=1..2",
        at: ["i", 1],
        shape: [
          {
            type: "polygon",
            points: [
              [0, 0],
              [0.2, 0],
              [0, 0.2],
            ],
          },
        ],
      },
    ],
    collisions: [
      { between: ["ball", "floor"] },
      { for: "i=1..2", between: ["ball", "peg[i]"], kinetic: 0.2 },
    ],
  },
  initial: { ball_y: 2 },
  duration: 1,
};

test("a mistake marks its box, and the rest of the scenario is kept", async () => {
  const page = await edit(MIXED);
  assert.ok(await tick(page, "ball collides with peg[i]").isChecked());
  await says(page, "for i=1..2");
  await fold(page, "ball").click();
  await fold(page, "peg").click();
  for (const [name, wrong, right] of [
    ["Body 1 radius", "-1", "0.25"],
    ["Body 1 start y", "0.1", "2"],
    ["Corner 2 of shape 1 of body 3 x", "0.2 +", "0.2"],
    ["Collision 2 static coefficient", "0.1", ""],
  ]) {
    await field(page, name).fill(wrong);
    await invalid(page, name);
    await field(page, name).fill(right);
    await runs(page);
  }
  const { model, initial } = await scenarioIn(page);
  assert.deepEqual([model, initial], [MIXED.model, MIXED.initial]);
});

test("a body changes shape, is fixed and set free, and takes its collisions when it goes", async () => {
  const page = await edit(MIXED);
  await fold(page, "ball").click();
  await page.getByLabel("Body 1 type").selectOption("box");
  await tick(page, "Body 1 hollow").check();
  await says(page, /cannot collide|overlap/);
  await tick(page, "Body 1 hollow").uncheck();
  await fold(page, "Place").click();
  await button(page, "Fix it where it starts").click();
  assert.equal(await field(page, "Body 1 at y").inputValue(), "2");
  await button(page, "Set it free").click();
  assert.equal(await field(page, "Body 1 start y").inputValue(), "2");
  await button(page, "Add shape to body 1").click();
  await field(page, "Shape 2 of body 1 width").fill("0.1");
  await button(page, "Remove body 3").click();
  await runs(page);
  const { model } = await scenarioIn(page);
  assert.deepEqual(
    model.bodies[0].shape.map(({ width }) => width),
    [0.8, 0.1],
  );
  assert.deepEqual(model.collisions, [{ between: ["ball", "floor"] }]);

  await button(page, "Remove body 1").click();
  await says(page, "Still to fill in: A body that moves");
});

test("at 320 px, with every fold of the bodies open, nothing overflows and axe finds nothing", async () => {
  const page = await edit(MIXED, { viewport: { width: 320, height: 640 } });
  await field(page, "Collision 1 restitution").fill("2");
  await invalid(page, "Collision 1 restitution");
  const closed = page.locator('.bodies [aria-expanded="false"]');
  while (await closed.count()) await closed.evaluateAll((all) => all.map((toggle) => toggle.click()));
  await assertMeetsWcag(page, ".editor");
  for (const part of ["html", "#panel-editor"])
    assert.equal(await page.locator(part).evaluate((root) => root.scrollWidth - root.clientWidth), 0);
});
