import assert from "node:assert/strict";
import axe from "axe-core";

/** Runs all of axe's rules on the parts that match, or on the whole page. */
export async function assertAccessible(page, selector = "html", options = {}) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate((args) => window.axe.run(...args), [selector, options]);
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map((node) => node.html)}`),
    [],
  );
}

/** The same, with the rules of WCAG 2.2 AA alone. */
export const assertMeetsWcag = (page, selector = "html", options = {}) =>
  assertAccessible(page, selector, {
    runOnly: ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"],
    ...options,
  });
