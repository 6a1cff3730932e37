// Runs the manual's examples as they are printed.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { format } from "node:util";
import { transformSync } from "esbuild";
import { load } from "least-action";
import { buildDir, root } from "../../tools/lib/paths.ts";
import { findOnPath } from "../../tools/lib/process.ts";
import { runCli } from "../support/cli.ts";
import { blocksIn, pages, readText, schemaErrors } from "./support.ts";

const engine = await load();

// Inside the repository, where a script can import the package by its name.
mkdirSync(buildDir, { recursive: true });
const folder = mkdtempSync(join(buildDir, "examples-"));
process.chdir(folder);
after(() => rmSync(folder, { recursive: true }));

const isScenario = ({ language, code }) => language === "json" && "model" in JSON.parse(code);

test("the manual has examples of each kind", () => {
  for (const language of ["json", "js", "sh"]) assert.ok(blocksIn(language).length >= 3, language);
});

for (const { place, code } of blocksIn("json").filter(isScenario)) {
  test(`${place}: the scenario passes the schema, and runs`, () => {
    const scenario = JSON.parse(code);
    assert.equal(schemaErrors(scenario), "");
    const { stopped, warnings } = engine.run(code, { samples: 2 });
    assert.deepEqual({ stopped, warnings }, { stopped: null, warnings: [] });
    for (const { x = [], y } of scenario.view?.plots ?? [])
      engine.run(code, { samples: 2, columns: [x, y].flat() });
  });
}

for (const [i, { place, code }] of blocksIn("js").entries()) {
  if (!code.includes('from "least-action"')) {
    test(`${place}: the script for a web page parses`, () => void transformSync(code, { format: "esm" }));
    continue;
  }
  test(`${place}: the script runs`, async (context) => {
    const log = context.mock.method(console, "log", () => {});
    writeFileSync(`${i}.mjs`, code);
    await import(pathToFileURL(`${i}.mjs`).href);
    const printed = log.mock.calls.map((call) => format(...call.arguments)).join("\n");
    assert.match(printed, /\d/);
    assert.doesNotMatch(printed, /NaN|undefined/);
  });
}

/** The shell deals with quotes and loops. Its programs only write down their words. */
function commandsIn(code) {
  const programs = ["least-action", "npx", "node", "npm"].map(
    (name) => `${name}() { printf '%s\\0' ${name} "$@" >&3; echo >&3; }`,
  );
  const shell = spawnSync("bash", ["-ec", ["PATH=", ...programs, code].join("\n")], {
    stdio: ["ignore", "ignore", "pipe", "pipe"],
    encoding: "utf8",
  });
  assert.equal(shell.status, 0, shell.stderr);
  return shell.output[3]
    .split("\0\n")
    .slice(0, -1)
    .map((line) => line.split("\0"));
}

function assertNpmKnows([verb, name]) {
  const { scripts } = JSON.parse(readText("package.json"));
  assert.ok(["pack", "install"].includes(verb) || (verb === "run" ? name : verb) in scripts, `npm ${verb}`);
}

/** A file that a command reads is the page's last scenario. A sweep's axes are cut to three values. */
async function assertRuns(words, blocks) {
  const [command, input] = words;
  if (input?.endsWith(".json")) writeFileSync(input, blocks.findLast(isScenario).code);
  if (command === "fit") writeFileSync(words[2], blocks.findLast(({ language }) => language === "csv").code);
  const shortened = words.map((word) => (command === "sweep" ? word.replace(/(=.*:.*):\d+/, "$1:3") : word));
  // A server never returns, so its own tests start it.
  const { status, stdout, stderr } = await runCli(command === "serve" ? [...words, "--help"] : shortened);
  assert.equal(status, 0, `${words.join(" ")}\n${stderr}`);
  assert.ok(words.includes("--out") ? existsSync(words[words.indexOf("--out") + 1]) : stdout);
}

for (const { blocks } of pages) {
  for (const { place, code } of blocks.filter(({ language }) => language === "sh")) {
    test(`${place}: the commands run`, async () => {
      const commands = commandsIn(code);
      assert.ok(commands.length > 0);
      for (const [program, ...words] of commands) {
        if (program === "node") assert.ok(existsSync(join(root, words.shift())));
        if (program === "npx") assert.equal(words.shift(), "least-action");
        if (program === "npm") assertNpmKnows(words);
        else await assertRuns(words, blocks);
      }
    });
  }
}

for (const { place, code } of blocksIn("python")) {
  test(`${place}: the links that Python writes open`, { skip: !findOnPath("python3") }, async () => {
    const { status, stdout, stderr } = spawnSync("python3", ["-c", code], { encoding: "utf8" });
    assert.equal(status, 0, stderr);
    for (const link of stdout.trim().split("\n")) await assertRuns(["run", link, "--samples", "2"], []);
  });
}
