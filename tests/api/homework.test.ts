import assert from "node:assert/strict";
import { test } from "node:test";
import { marginOf, numberInUnit, readAsk } from "../../src/package/marking.ts";
import { homework, homeworkJob, load, parseLink, readTable, resolveLink } from "../../src/package/node.ts";
import { g, SPRING, THROW } from "../analysis/thrown.ts";
import { runCli } from "../support/cli.ts";

const engine = await load();
const SHOT = { ...THROW, answers: { range: { formula: "at(landing, x)", unit: "m" }, top: "highest(y)" } };
const SWING = { ...SPRING, duration: 20, answers: { T: "period(x)", reach: "highest(x)" } };
const range = (v, a) => (v * v * Math.sin(2 * a)) / g;
const opened = (link) => resolveLink(engine, parseLink(link), assert.fail);

function assertClose(actual, expected) {
  assert.equal(actual.length, expected.length);
  for (const [i, value] of expected.entries())
    assert.ok(Math.abs(actual[i] - value) <= 1e-7 * Math.abs(value), `${actual[i]} is not ${value}`);
}

test("each row gets its answers, and a link that opens with its values, locked, and asks", async () => {
  const table = "Name;v;a\nAda;12,5;0,7\nBo;30;45 deg\nCy;2 pi;pi/8";
  const { columns, sets, problems } = homework(engine, SHOT, {
    table,
    site: "example.org/m",
    tolerance: 0.05,
  });
  assert.deepEqual(Object.keys(columns), ["Name", "v", "a", "range", "top", "link"]);
  assert.deepEqual([sets, problems, columns.a], [["v", "a"], [], [0.7, "45 deg", "pi/8"]]);
  assertClose(columns.range, [range(12.5, 0.7), range(30, Math.PI / 4), range(2 * Math.PI, Math.PI / 8)]);
  for (const [row, link] of columns.link.entries()) {
    assert.ok(link.startsWith("https://example.org/m/#"));
    const scenario = await opened(link);
    assert.equal(engine.answers(scenario).answers.range, columns.range[row]);
    assert.deepEqual(scenario.view, { ask: { tolerance: 0.05 }, embed: { locked: ["v", "a"] } });
    assert.ok(!JSON.stringify(scenario).includes(columns.Name[row]));
  }
});

test("units in headers and cells are converted, though the model has an m of its own", () => {
  const { columns } = homework(engine, SWING, { table: "m (g),x\n250,2 m\n4 kg,30 cm" });
  assertClose(columns.T, [Math.PI / 2, 2 * Math.PI]);
  assertClose(columns.reach, [2, 0.3]);
});

test("a built-in's link keeps the rest of its start", async () => {
  const scenario = { model: "elastic-pendulum", duration: 1, answers: { end: "final(theta)" } };
  const { columns } = homework(engine, scenario, { table: "θ (deg),k\n20,50" });
  const expected = engine.answers(engine.read(scenario, { set: { theta: "20 deg", k: 50 } })).answers.end;
  assert.deepEqual(
    [columns.end[0], engine.answers(await opened(columns.link[0])).answers.end],
    [expected, expected],
  );
});

test("a row that fails stays and says why, and the others are answered", () => {
  const table = "Name\tv\nAda\tfast\nBo\t1000\nCy\t1,234\nDi\t\nEd\t10";
  const { columns, problems } = homework(engine, SHOT, { table, ask: ["range"] });
  assert.deepEqual(columns.Name, ["Ada", "Bo", "Cy", "Di", "Ed"]);
  assert.deepEqual(columns.link.map(Boolean), [false, true, false, true, true]);
  assert.deepEqual(columns.range.slice(0, 3), [NaN, NaN, NaN]);
  assertClose(columns.range.slice(3), [range(20, 0.6), range(10, 0.6)]);
  for (const [row, why] of [/fast/, /landing/, /line 4.*1\.234 or 1234/, /v is empty/, /^$/].entries())
    assert.match(columns.note[row], why);
  assert.deepEqual(
    problems.filter(({ kind }) => kind === "refused").map(({ row }) => row),
    [0, 2],
  );
});

test("mistakes that are not one row's are refused at once", () => {
  const refuses = (options, message, scenario = SHOT) =>
    assert.throws(() => homeworkJob(engine, scenario, options), { name: "ScenarioError", message });
  refuses({ table: "Name,V\nAda,1" }, /"V" is nearly v/);
  refuses({ table: "v,v (m/s)\n1,2" }, /two columns set v/);
  refuses({ table: "k (kg)\n1" }, /kg, cannot be converted to N\/m/, SWING);
  refuses({ table: "v\n1", vary: ["v=1:2"] }, /already sets v/);
  refuses({ table: "v\n1", ask: ["final(x)"] }, /^ask: .*range, top/);
  refuses({ table: "v\n1", tolerance: 5 }, /^tolerance/);
  refuses({ table: "v\n1" }, /^answers/, THROW);
  refuses({ count: 3 }, /values to vary/);
  refuses({ count: 1e6, vary: ["v=1:2"] }, /^count/);
  for (const text of ["w=1:2", "v=2:1", "v=1", "v=1:2:0", "v=1 m:2 cm", "v=1,000:2,000"])
    refuses({ count: 3, vary: [text] }, /^vary/);
});

test("a seed's table never changes, has no two rows alike, and grows at its end", () => {
  const draw = (options) =>
    homework(engine, SHOT, { vary: ["v=10:30", "a=20:60:5 deg"], ...options }).columns;
  const { v, "a (deg)": a, range: ranges } = draw({ count: 4, seed: 7 });
  assert.deepEqual(
    [v, a],
    [
      [12.7, 30.0, 18.9, 23.5],
      [40, 40, 30, 30],
    ],
  );
  assertClose(
    ranges,
    v.map((speed, i) => range(speed, (a[i] * Math.PI) / 180)),
  );
  assert.deepEqual(draw({ table: "Name\nAda\nBo", seed: 7 }).v, v.slice(0, 2));
  assert.notDeepEqual(draw({ count: 4, seed: 8 }).v, v);
  const all = draw({ count: 7, vary: ["y=-0.3:0.3:0.1"] }).y;
  assert.deepEqual(
    all.sort((p, q) => p - q),
    [-0.3, -0.2, -0.1, 0, 0.1, 0.2, 0.3],
  );
});

test("slices give the same table, with progress that rises", () => {
  const options = { count: 5, vary: ["v=10:30"] };
  const job = homeworkJob(engine, SHOT, options);
  const shares = [];
  while (!job.advance(0)) shares.push(job.progress);
  assert.ok(shares.length >= 4);
  assert.deepEqual(
    shares,
    shares.toSorted((p, q) => p - q),
  );
  assert.deepEqual(job.result(), homework(engine, SHOT, options));
});

test("the command writes a list's text as text, and its status tells of a refused row", async () => {
  const link = (await runCli(["link", "-"], JSON.stringify(SHOT))).stdout.trim();
  const list = 'Name,link,v\n"=HYPERLINK(""x""), A",@b,10\n007,-c,=1+1\n';
  const { status, stdout, stderr } = await runCli(
    ["answers", link, "--table", "-", "--tolerance", "5%"],
    list,
  );
  assert.equal(status, 2);
  assert.match(stderr, /^refused: row 2: /);
  const columns = Object.fromEntries(readTable(stdout).columns.map(({ header, cells }) => [header, cells]));
  assert.deepEqual(Object.keys(columns), ["Name", "link 2", "v", "range (m)", "top", "link", "note"]);
  assert.deepEqual(columns.Name, [`'=HYPERLINK("x"), A`, "007"]);
  assert.deepEqual(
    [columns["link 2"], columns.v],
    [
      ["'@b", "'-c"],
      ["10", "'=1+1"],
    ],
  );
  assert.equal((await opened(columns.link[0])).view.ask.tolerance, 0.05);

  const drawn = await runCli([
    "answers",
    link,
    "--count",
    "2",
    "--vary",
    "v=1:2,a=0,5:1",
    "--links",
    "embed",
  ]);
  assert.equal(drawn.status, 0);
  assert.match(drawn.stdout, /^number,v,a,range \(m\),top,link\n(.*&embed=1&.*\n){2}$/);
});

test("an answer is read in any unit, and a margin stands in for the tolerance", () => {
  assertClose(
    [numberInUnit(engine, "72 km/h", "m/s"), numberInUnit(engine, "90°", "rad")],
    [20, Math.PI / 2],
  );
  assert.deepEqual([numberInUnit(engine, "3 hops", "hops"), numberInUnit(engine, 3, "hops")], [3, 3]);
  assert.throws(() => numberInUnit(engine, "3 kg", "m"), /wrong dimension/);
  const ask = readAsk({ tolerance: "much", within: { drop: "1 mm" } });
  const margin = (name) => marginOf(engine, ask, { name, unit: "m" }, -50);
  assertClose([margin("drop"), margin("constructor")], [0.001, 1]);
});
