import assert from "node:assert/strict";
import { appendFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const FOLDER = join(import.meta.dirname, "frozen");
const TOLERANCE = 1e-7;

const fileOf = (kind) => join(FOLDER, `${kind}.jsonl`);

/** Each is { name, release, input, exact, near }. */
export function frozenEntries(kind) {
  if (!existsSync(fileOf(kind))) return [];
  const lines = readFileSync(fileOf(kind), "utf8").split("\n").filter(Boolean);
  return lines.map((line) => JSON.parse(line));
}

export function appendEntry(kind, entry) {
  mkdirSync(FOLDER, { recursive: true });
  appendFileSync(fileOf(kind), `${JSON.stringify(entry)}\n`);
}

const WORDING = [
  "title",
  "description",
  "label",
  "message",
  "messageWithTex",
  "reason",
  "summary",
  "tex",
  "warnings",
];
const FREE_TO_CHANGE = [...WORDING, "steps"];

/** As plain JSON, without what a release may change. Of a run that stopped, only that it did is kept. */
export function lastingPart(observed) {
  const replace = (key, value) => {
    if (FREE_TO_CHANGE.includes(key)) return undefined;
    if (key === "stopped") return value !== null;
    return ArrayBuffer.isView(value) ? Array.from(value) : value;
  };
  return JSON.parse(JSON.stringify(observed, replace));
}

function assertNear(found, frozen, path) {
  // A column that had no unit may gain one.
  if (frozen === "" && typeof found === "string" && path.startsWith("result.units.")) return;
  if (typeof frozen === "number" && typeof found === "number") {
    const allowed = TOLERANCE * Math.max(1, Math.abs(frozen));
    assert.ok(Math.abs(found - frozen) <= allowed, `${path} was ${frozen}, and is now ${found}`);
  } else if (typeof frozen === "object" && frozen !== null) {
    assert.ok(typeof found === "object" && found !== null, `${path} is gone`);
    if (Array.isArray(frozen)) assert.equal(found.length, frozen.length, `${path} has another length`);
    for (const [key, value] of Object.entries(frozen)) assertNear(found[key], value, `${path}.${key}`);
  } else assert.equal(found, frozen, `${path} was ${frozen}, and is now ${found}`);
}

export function assertUnchanged(observed, frozen) {
  const { exact, near } = lastingPart(observed);
  assert.deepEqual(exact, frozen.exact);
  assertNear(near, frozen.near, "result");
}
