import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { relative } from "node:path";
import { test } from "node:test";
import { findFiles } from "../../tools/lib/files.ts";
import { runCli } from "../support/cli.ts";

const FOLDERS = [
  "analysis",
  "bodies",
  "contacts",
  "faults",
  "formulas",
  "friction",
  "input",
  "switching",
  "systems",
  "typed",
];

const pattern = (text) => new RegExp(text, "is");
const isNear = (found, wanted, tolerance) =>
  typeof found === "number" && Math.abs(found - wanted) <= tolerance;

function commandOf({ command = ["run"], at_most, columns = at_most && Object.keys(at_most), rows }) {
  const words = [...command, "-", "--format", "json"];
  if (columns) words.push("--columns", columns.join(","));
  if (rows && command[0] === "run" && !command.includes("--at"))
    words.push("--times", rows.map(([t]) => t).join(","));
  return words;
}

function assertNumbers(name, found, wanted, tolerance) {
  assert.equal(found?.length, wanted.length, `${name} has the wrong number of values`);
  for (const [i, value] of wanted.entries()) {
    assert.ok(
      isNear(found[i], value, tolerance),
      `${name}[${i}] is ${found[i]}, not ${value} ± ${tolerance}`,
    );
  }
}

function assertEvents(found, expected) {
  for (const { t, kind, name, tolerance = expected.tolerance } of expected.events ?? []) {
    const matches = (event) => event.kind === kind && event.name === name && isNear(event.t, t, tolerance);
    assert.ok(found.some(matches), `${name} has no ${kind} at t = ${t}`);
  }
  if (expected.impact_count === undefined) return;
  assert.equal(found.filter(({ kind }) => kind === "impact").length, expected.impact_count);
}

function assertResult(result, expected) {
  const { columns = [], rows, values = {}, tolerance, stopped, warning, quiet, at_most = {} } = expected;
  if (quiet) assert.deepEqual(result.warnings, []);
  for (const [name, bound] of Object.entries(at_most)) {
    assert.ok(Math.max(...result.columns[name]) <= bound, `${name} passes ${bound}`);
  }
  if (stopped) assert.match(result.stopped, pattern(stopped));
  if (warning)
    assert.ok(
      result.warnings.some((text) => pattern(warning).test(text)),
      `no warning like ${warning}`,
    );
  for (const [i, name] of columns.entries()) {
    const wanted = rows.map((row) => row[i]);
    assertNumbers(name, result.columns[name], wanted, tolerance);
  }
  for (const [name, wanted] of Object.entries(values)) {
    assertNumbers(name, [result[name]].flat(), [wanted].flat(), tolerance);
  }
  assertEvents(result.events, expected);
}

async function outcomeOf(expected) {
  const input = expected.text ?? JSON.stringify(expected.scenario);
  if (!expected.translate) return runCli(commandOf(expected), input);
  const translated = await runCli(["translate", "-"], input);
  return translated.status === 0 ? runCli(commandOf(expected), translated.stdout) : translated;
}

const paths = FOLDERS.map((folder) => `tests/cases/${folder}`);

for (const file of findFiles(paths, /\.json$/)) {
  test(relative("tests/cases", file), async () => {
    const expected = JSON.parse(readFileSync(new URL(`../../${file}`, import.meta.url), "utf8"));
    const { status, stdout, stderr } = await outcomeOf(expected);
    if (expected.or_refused && [2, 3].includes(status)) {
      assert.match(stderr, pattern(expected.or_refused));
    } else if (expected.error) {
      assert.equal(status, 2);
      assert.match(stderr, pattern(expected.error));
    } else {
      assert.equal(status, expected.stopped ? 3 : 0, stderr);
      assertResult(JSON.parse(stdout), expected);
    }
  });
}
