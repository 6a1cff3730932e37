import assert from "node:assert/strict";
import { test } from "node:test";
import { box, button, linkTo, typeValue, useSite, valueRow } from "./site.ts";

const open = useSite();

test("a box takes a unit, and a plot's table names those of derived columns", async () => {
  const view = { plots: [{ title: "P", y: ["p_x", "k x"] }] };
  const page = await open(linkTo({ model: "elastic-pendulum", parameters: { l0: "80 cm" }, view }));
  await valueRow(page, "l0").getByText("= 0.8 m").waitFor();
  await typeValue(page, "m", "500 g");
  await valueRow(page, "m").getByText("= 0.5 kg").waitFor();
  await typeValue(page, "k", "3 kg");
  await valueRow(page, "k").getByText("wrong dimension").waitFor();
  assert.equal(await box(page, "k").inputValue(), "3 kg");
  await button(page, "Show P as a table").click();
  await page.getByRole("columnheader", { name: "(kg·m/s)" }).waitFor();
  await page.getByRole("columnheader", { name: "k x (N)" }).waitFor();
});
