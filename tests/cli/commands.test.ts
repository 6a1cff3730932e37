import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { serveFolder } from "../../src/cli/static-server.ts";
import { formatLink } from "../../src/package/link.ts";
import { runCli } from "../support/cli.ts";

/** x = cos(sqrt(k) t) */
const OSCILLATOR = {
  model: { coordinates: ["x"], parameters: { k: 4 }, lagrangian: "x_dot^2/2 - k*x^2/2" },
  initial: { x: 1 },
};
const scratch = mkdtempSync(join(tmpdir(), "least-action-"));
const file = join(scratch, "oscillator.json");
writeFileSync(file, JSON.stringify(OSCILLATOR));
after(() => rmSync(scratch, { recursive: true }));

async function json(words, stdin = "") {
  const { status, stdout, stderr } = await runCli([...words, "--format", "json"], stdin);
  assert.equal(status, 0, stderr);
  return JSON.parse(stdout);
}

function assertNear(found, wanted) {
  assert.ok(Math.abs(found - wanted) < 1e-12, `${found} is not ${wanted}`);
}

async function positionAtOne(words, stdin = "") {
  return (await json(["run", ...words, "--times", "1", "--columns", "x"], stdin)).columns.x[0];
}

test("run prints 1001 rows of the default columns as CSV", async () => {
  const { status, stdout } = await runCli(["run", file]);
  const [header, ...rows] = stdout.trimEnd().split("\n");
  assert.deepEqual([status, header, rows.length], [0, "t,x,x_dot,energy", 1001]);
  for (const [t, x] of rows.map((row) => row.split(",").map(Number))) assertNear(x, Math.cos(2 * t));
});

test("--set changes parameters, start values and the duration, by numbers or formulas", async () => {
  const settings = ["k=9", "x = k/3", "duration=2", "solver.tolerance=1e-14"].flatMap((text) => [
    "--set",
    text,
  ]);
  const { columns, end } = await json(["run", file, "--samples", "3", ...settings]);
  assert.deepEqual([columns.t, end], [[0, 1, 2], 2]);
  assertNear(columns.x[2], 3 * Math.cos(6));
});

test("a column may be a formula with commas in it", async () => {
  const { columns } = await json(["run", file, "--times", "0.5", "--columns", "t,atan2(-x_dot/2, x)"]);
  assertNear(columns["atan2(-x_dot/2, x)"][0], 1);
});

test("INPUT may be standard input or a link with changes on top", async () => {
  assertNear(await positionAtOne(["-"], JSON.stringify(OSCILLATOR)), Math.cos(2));
  const link = formatLink({ source: { key: "s", scenario: OSCILLATOR }, parameters: { k: 9 } });
  assertNear(await positionAtOne([`https://example.org/mechanics/${link}`]), Math.cos(3));
  assertNear(await positionAtOne([link, "--set", "k=16"]), Math.cos(4));
  assert.match((await runCli(["run", `${link}&k=1`])).stderr, /warning: .*"k"/);
});

test("a link's src is fetched from beside its address", async (t) => {
  const server = await serveFolder(scratch);
  t.after(() => server.close());
  assertNear(await positionAtOne([`${server.url}#src=oscillator.json&i.x=2`]), 2 * Math.cos(2));
  const missing = await runCli(["run", `${server.url}#src=missing.json`]);
  assert.equal(missing.status, 2);
  assert.match(missing.stderr, /missing\.json.*404/);
});

test("everything that list names can be run", async () => {
  const { models, presets } = await json(["list"]);
  const { stdout } = await runCli(["list"]);
  assert.ok(models.some(({ name }) => name === "elastic-pendulum"));
  assert.ok(presets.some(({ name }) => name.startsWith("elastic-pendulum/")));
  for (const { name } of [...models, ...presets]) {
    assert.ok(stdout.includes(`  ${name}`), name);
    const { columns } = await json(["run", name, "--set", "duration=0.1", "--samples", "2"]);
    assert.equal(columns.t[0], 0, name);
  }
});

test("swings times whole periods", async () => {
  assertNear((await json(["swings", file, "--count", "5"])).time, 5 * Math.PI);
  const { stdout } = await runCli(["swings", file, "--count=2", "--coordinate=x", "--set", "k=1"]);
  const [, time] = /^count,time\n2,(.+)\n$/.exec(stdout);
  assertNear(Number(time), 4 * Math.PI);
});

test("a run that stops early keeps its rows, says why and exits with 3", async () => {
  // x = 1/(1 - t)
  const model = { coordinates: ["x"], lagrangian: "x_dot^2/2 + x^4/2" };
  const scenario = JSON.stringify({ model, initial: { x: 1, x_dot: 1 } });
  const { status, stdout, stderr } = await runCli(
    ["run", "-", "--times", "0.5,2", "--columns", "x"],
    scenario,
  );
  assert.equal(status, 3);
  assertNear(Number(stdout.split("\n")[1]), 2);
  assert.match(stderr, /^stopped: .*t = /m);
});

test("help names the commands and their options", async () => {
  assert.match((await runCli(["--help"])).stdout, /run .*swings .*list .*serve /s);
  assert.match((await runCli(["swings", "-h"])).stdout, /--count N/);
  assert.match((await runCli(["help", "run"])).stdout, /--set NAME=VALUE/);
});

const MISTAKES = [
  [[], /Usage/],
  [["walk"], /no command "walk".*run/],
  [["run"], /needs INPUT/],
  [["run", file, "k=2"], /did not expect "k=2"/],
  [["run", file, "--sample", "3"], /no option --sample\b.*--samples/],
  [["run", file, "--samples"], /--samples needs a value/],
  [["run", file, "--samples", "--format", "csv"], /--samples needs a value/],
  [["run", file, "--samples", "2.5"], /whole number/],
  [["run", file, "--samples", "2", "--samples", "3"], /twice/],
  [["run", file, "--samples", "2", "--times", "1"], /not both/],
  [["run", file, "--times", "1,,2"], /empty item/],
  [["run", file, "--times", "soon"], /--times .*"soon"/],
  [["run", file, "--times", "11"], /times/],
  [["run", file, "--format", "xml"], /csv or json/],
  [["run", file, "--set", "k"], /NAME=VALUE/],
  [["run", file, "--set", "stiffness=2"], /stiffness/],
  [["run", file, "--columns", "speed"], /speed/],
  [["run", "missing.json"], /no file.*"missing\.json"/],
  [["run", "elastic-pendulum/nothing"], /Choose from elastic-pendulum\//],
  [["run", scratch], /Cannot read/],
  [["run", "#src=oscillator.json"], /https address/],
  [["swings", file], /--count/],
  [["serve", file], /no folder/],
  [["serve", "--port", "70000"], /at most 65535/],
];

test("a mistake gets a message, no output and exit status 2", async () => {
  for (const [words, message] of MISTAKES) {
    const { status, stdout, stderr } = await runCli(words);
    assert.deepEqual([status, stdout], [2, ""], words.join(" "));
    assert.match(stderr, message);
  }
});

test("a refused formula is printed with its fix", async () => {
  const model = { ...OSCILLATOR.model, lagrangian: "x_dot^2/2 - kx^2/2" };
  const { status, stderr } = await runCli(["run", "-"], JSON.stringify({ model }));
  assert.equal(status, 2);
  assert.match(stderr, /"kx" is not defined.*\nLikely meant:\n {2}x_dot\^2\/2 - k x\^2\/2\n$/s);
});
