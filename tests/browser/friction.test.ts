import assert from "node:assert/strict";
import { test } from "node:test";
import { button, linkTo, seek, stagePicture, useSite } from "./site.ts";

const open = useSite();

const SPRING = {
  model: {
    coordinates: ["x"],
    lagrangian: "x'^2/2 - 2 x^2",
    scene: [{ type: "mass", at: ["0.8 x", "0.6 x"] }],
  },
  initial: { x_dot: 0.5 },
};

test("friction typed into the form shows in the events, the energy plot and the equations", async () => {
  const page = await open(linkTo(SPRING));
  const tab = (name) => page.getByRole("tab", { name, exact: true });
  await tab("Edit").click();
  await page.locator(".fold-toggle", { hasText: /^Friction/ }).click();
  await button(page, "Add friction").click();
  const typed = {
    name: "belt",
    slip: "x' - 0.5",
    "normal load": "10",
    "kinetic coefficient": "0.3",
    "static coefficient": "0.5",
  };
  for (const [name, text] of Object.entries(typed))
    await page.getByRole("textbox", { name: `Friction 1 ${name}`, exact: true }).fill(text);
  const slip = page.getByRole("row").filter({ hasText: "belt slip" }).first();
  await slip.getByRole("button", { name: /^Go to 2\.50* s/ }).waitFor();
  await page.getByRole("cell", { name: "belt stick" }).first().waitFor();
  await page.getByText("energy - friction_work").first().waitFor({ state: "attached" });
  await tab("Equations").click();
  for (const name of ["While sliding", "While stuck"])
    await page.getByRole("list", { name }).locator(".katex").first().waitFor();
  assert.equal(await page.locator(".katex-error").count(), 0);
});

test("friction is among the force arrows of a body placed by formulas", async () => {
  const friction = [{ name: "belt", slip: "x' - 0.5", normal: 10, kinetic: 0.3, static: 0.5 }];
  const pictureWith = async (forces) => {
    const page = await open(
      linkTo({ ...SPRING, model: { ...SPRING.model, friction }, view: { show: { forces } } }),
    );
    await seek(page, 2);
    return stagePicture(page);
  };
  assert.notDeepEqual(await pictureWith(true), await pictureWith(false));
});
