import assert from "node:assert/strict";
import { test } from "node:test";
import { button, linkTo, settle, useSite } from "./site.ts";

const open = useSite();
const FALL = {
  model: { coordinates: ["y"], lagrangian: "y'^2/2 - y", velocity_constraints: ["y' = 0"] },
  initial: { y: 1 },
  events: [{ when: "y", set: { y_dot: "-y'" } }],
};

test("the form edits what an event sets, and when a constraint holds", async () => {
  const page = await open(linkTo(FALL));
  await page.getByRole("tab", { name: "Edit" }).click();
  assert.equal(await page.getByLabel("New value 1 of event 1 value").inputValue(), "-y'");
  await button(page, "More about velocity constraint 1").click();
  await page.getByLabel("Velocity constraint 1 holds while").fill("t < 1");
  await page.getByLabel("Event 1 only if").fill("t > 2");
  await page.getByLabel("Event 1 counts").selectOption("Once");
  await button(page, "Add new value").click();
  await page.getByLabel("New value 2 of event 1 value").fill("2");
  const name = page.getByLabel("New value 2 of event 1 name");
  await name.fill("energy");
  await page.locator(".cell", { has: name }).getByText("cannot be set").waitFor();
  await name.fill("y");
  await settle(page);
  await page.getByRole("tab", { name: "Equations" }).click();
  await page.getByRole("heading", { name: "Events that act" }).waitFor();
  await page.getByRole("tab", { name: "Edit" }).click();
  await button(page, "JSON").click();
  const typed = JSON.parse(await page.getByLabel("The scenario as JSON").inputValue());
  assert.deepEqual(typed.events, [{ when: "y", set: { y_dot: "-y'", y: 2 }, if: "t > 2", once: true }]);
  assert.deepEqual(typed.model.velocity_constraints, [{ equation: "y' = 0", while: "t < 1" }]);
});
