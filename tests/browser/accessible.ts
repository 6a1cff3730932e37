import assert from "node:assert/strict";
import axe from "axe-core";

/** Runs axe on the parts that match, or on the whole page. */
export async function assertAccessible(page, selector = "html") {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate((within) => window.axe.run(within), selector);
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
    [],
  );
}
