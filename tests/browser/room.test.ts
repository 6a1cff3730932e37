import assert from "node:assert/strict";
import { test } from "node:test";
import { stage } from "./explore-support.ts";
import { CLIFF, PHONE } from "./questions-support.ts";
import { settle, useSite, valueRow } from "./site.ts";

const open = useSite();

async function assertInView(page, locator) {
  const { y, height } = await locator.boundingBox();
  assert.ok(y >= 0 && y + height <= page.viewportSize().height, `${locator} spans ${y} to ${y + height}`);
}

const tabsFit = (page) => page.getByRole("tablist").evaluate((tabs) => tabs.scrollWidth <= tabs.clientWidth);

test("on a laptop the stage has most of the height, with a slider and a plot in view", async () => {
  const page = await open(CLIFF, { viewport: { width: 1366, height: 768 } });
  await page.locator('.answers[data-current="true"]').waitFor();
  assert.ok((await stage(page).boundingBox()).height > 450);
  for (const part of [stage(page), valueRow(page, "h"), page.locator(".plot").first()])
    await assertInView(page, part);
  assert.ok(await tabsFit(page));
  await page.locator(".event-list").scrollIntoViewIfNeeded();
  await assertInView(page, stage(page));
});

test("on a phone the stage stays in view, clear of whichever slider has the focus", async () => {
  const page = await open(CLIFF, PHONE);
  await page.locator('.answers[data-current="true"]').waitFor();
  assert.ok(await tabsFit(page));
  await page.locator(".event-list").scrollIntoViewIfNeeded();
  for (const name of ["y_dot", "alpha"]) {
    const slider = valueRow(page, name).getByRole("slider");
    await slider.focus();
    await settle(page);
    await assertInView(page, stage(page));
    await assertInView(page, slider);
    const { y, height } = await stage(page).boundingBox();
    assert.ok((await slider.boundingBox()).y >= y + height, name);
  }
});

test("an embed 560 px wide shows its sliders' labels whole", async () => {
  const page = await open(`${CLIFF}&embed=1`, { viewport: { width: 560, height: 400 } });
  await valueRow(page, "alpha").waitFor();
  const cut = await page
    .locator(".value-label")
    .evaluateAll((all) =>
      all.filter((label) => label.scrollWidth > label.clientWidth).map((label) => label.textContent),
    );
  assert.deepEqual(cut, []);
});
