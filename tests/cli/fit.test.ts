import assert from "node:assert/strict";
import { test } from "node:test";
import { runCli } from "../support/cli.ts";

// With theta = 0 this is a mass on a spring: x = cos(3 t)/10 for k = 9.
const SPRING = "#model=elastic-pendulum&p.g=0&p.m=1&p.k=7&i.theta=0&i.x=0.1";
const rows = Array.from({ length: 60 }, (_, i) => `${10 * Math.cos(0.3 * i)};${100 * i}`.replace(".", ","));
const TABLE = `Stretch (cm);Time (ms)\n${rows.join("\n")}`;
const fit = (...words) => runCli(["fit", SPRING, "-", "--time", "2", ...words], TABLE);

test("fit prints each value with its uncertainty, and in JSON the residuals as lists", async () => {
  const { status, stdout } = await fit("--match", "x=Stretch", "--vary", "k");
  const [header, row] = stdout.trim().split(/\r?\n/);
  assert.deepEqual([status, header], [0, "k,uncertainty of k,rms residual"]);
  assert.ok(Math.abs(Number(row.split(",")[0]) - 9) < 1e-9);
  const json = await fit(
    "--match",
    "x=1",
    "--vary",
    "k",
    "--from",
    "1",
    "--until",
    "2900 ms",
    "--format",
    "json",
  );
  assert.equal(JSON.parse(json.stdout).residuals[0].length, 20);
});

test("a fit that does not converge ends with status 3", async () => {
  const { status, stderr } = await fit("--match", "x + l0=1", "--vary", "x");
  assert.equal(status, 3);
  assert.match(stderr, /did not converge/);
});

test("what is missing from fit's command line is named", async () => {
  for (const [run, message] of [
    [() => runCli(["fit", SPRING]), /needs FILE/],
    [() => fit("--vary", "k"), /needs --match/],
    [() => fit("--match", "x=1"), /needs --vary/],
    [() => fit("--match", "x", "--vary", "k"), /FORMULA=COLUMN/],
    [() => fit("--match", "x=Angle", "--vary", "k"), /Angle/],
    [() => runCli(["fit", SPRING, "no-such.csv", "--match", "x=1", "--vary", "k"]), /Cannot read no-such/],
  ]) {
    const { status, stderr } = await run();
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
});
