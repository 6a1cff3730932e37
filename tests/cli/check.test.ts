import assert from "node:assert/strict";
import { test } from "node:test";
import { runCli } from "../support/cli.ts";

test("check prints a verdict, and refuses an equation that it cannot read", async () => {
  const check = (...words) => runCli(["check", "gallery/simple-pendulum", ...words]);
  const right = await check("--", "-l theta'' = g sin(theta)");
  assert.equal(JSON.parse(right.stdout).verdict, "right");
  const wrong = await check("l theta'' = g sin(theta)");
  assert.deepEqual(JSON.parse(wrong.stdout).faults, [{ kind: "sign", term: "g*sin(theta)", mended: null }]);
  const unread = await check("theta'' = zork");
  assert.equal(unread.status, 2);
  assert.match(unread.stderr, /equation.*zork/s);
});
