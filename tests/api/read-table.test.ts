import assert from "node:assert/strict";
import { test } from "node:test";
import { findColumn, numbersOf, readTable } from "../../src/package/read-table.ts";

const T = [0, 0.5, 1];
const X = [1.25, -0.5, 1234.5];
const PLAIN = "t,x\n0,1.25\n0.5,-0.5\n1,1234.5\n";
const TABS = "0\t1.25\n0.5\t-0.5\n1\t1234.5\n";

const numbersIn = (table) => table.columns.map((column) => [...numbersOf(table, column)]);
const numbers = (text) => numbersIn(readTable(text));
const heads = (table) => table.columns.map(({ name, unit }) => (unit ? `${name}|${unit}` : name));
const refuses = (text, message) => assert.throws(() => numbers(text), { name: "ScenarioError", message });

/** Each holds T and X, under t and x unless it says otherwise. */
const LAYOUTS = {
  commas: [PLAIN],
  "old Mac line ends": [PLAIN.replaceAll("\n", "\r")],
  "doubled line ends": [PLAIN.replaceAll("\n", "\r\r\n")],
  "UTF-16": [Buffer.from(`\ufefft\tx\r\n${TABS}`, "utf16le")],
  "Windows-1252": [Buffer.from(`t (µs)\tx (°)\n${TABS}`, "latin1"), ["t|µs", "x|°"]],
  "semicolons and decimal commas": ["\ufefft;x\n0;1,25\n0,5;-0,5\n1;1234,5"],
  "quoted decimal commas": ['t,x\n0,"1,25"\n"0,5", "-0,5"\n1,"1234,5"'],
  "thousands points": ["t;x\n0;1,25\n0,5;-0,5\n1;1.234,5"],
  "thousands commas": ['t,x\n0,1.25\n0.5,-0.5\n1,"1,234.5"'],
  "thousands spaces, and a true minus": ["t;x\n0;1,25\n0,5;−0,5\n1;1\u202f234,5"],
  "thousands apostrophes": ["t;x\n0;1.25\n0.5;-0.5\n1;1’234.5"],
  "full-width and Arabic digits": ["t（s）,x\n０,１．２５\n٠٫٥,-0.5\n1,1.2345×10^3", ["t|s", "x"]],
  "a sep line": [`sep=:\n${PLAIN.replaceAll(",", ":")}`],
  "aligned by spaces": ["  t (s)   x [cm]\n  0      1.25\n  0.5   -0.5\n  1   1234.5 \n", ["t|s", "x|cm"]],
  "spaces and decimal commas": ["t x\n0 1,25\n0,5 -0,5\n1 1234,5"],
  "a header in a comment": ["# run 3, by Ada\n# t x\n0 1.25\n0.5 -0.5\n# bumped\n1 1234.5"],
  Markdown: ["```\n| t | x |\n|---|--:|\n| 0 | 1.25 |\n| 0.5 | -0.5 |\n| 1 | 1234.5 |\n```"],
  "no header": [TABS, ["column 1", "column 2"]],
  "a title and no header": [`mass A\n${TABS}`, ["column 1", "column 2"]],
  "a spreadsheet's margins": [";Lab 3;;\n;;;\n;t;x;\n;0;1,25;\n;;;\n;0,5;-0,5;\n;1;1234,5;\n;;;\n"],
  "settings above": [`Device,phone\nRate,50\n${PLAIN}`],
  "a total below": [`${PLAIN}Total,1235.25\n`],
  "a row of units": [`t\tx\n[s]\t[cm]\n${TABS}`, ["t|s", "x|cm"]],
  "units after a slash or in": [`t / ms\tx in cm\n${TABS}`, ["t|ms", "x|cm"]],
  "a row of no units": [`t\tx\n-\t-\n${TABS}`],
  capitals: [`TIME (S)\tFORCE (N)\n${TABS}`, ["TIME|s", "FORCE|N"]],
  "units in the cells": ["t,x\n0 s,1.25cm\n0.5 s,-0.5cm\n1 s,1234.5cm", ["t|s", "x|cm"]],
  "brackets that are no unit": [`x[2]\tx(t)\n${TABS}`, ["x[2]", "x(t)"]],
  Tracker: [`mass A\r\nt\tx\t\r\n${TABS.replaceAll("\n", "\t\r\n")}`],
  "Tracker with two masses": [`#multi:\nmass A\tmass B\nx\tx\n${TABS}`, ["mass A x", "mass B x"]],
  phyphox: ['"Time (s)";"a (m/s^2)"\n0,0E0;1,250E0\n5,0E-1;-5,0E-1\n1,0E0;1,2345E3', ["Time|s", "a|m/s^2"]],
  "Logger Pro's text": [
    `Vernier Format 2\nswing.cmbl 5/5/2026 9:37:43 .\nLatest\nTime\tPosition\nt\tx\ns\tm\n\n${TABS}`,
    ["Time|s", "Position|m"],
  ],
  Capstone: [
    PLAIN.replace("t,x", '"Time (s) Run #1","Angle, Ch 1 (rad) Run #1"'),
    ["Time Run #1|s", "Angle, Ch 1 Run #1|rad"],
  ],
};

for (const [name, [file, expected = ["t", "x"]]] of Object.entries(LAYOUTS)) {
  test(`reads ${name}`, () => {
    const table = readTable(file);
    assert.deepEqual(heads(table), expected);
    assert.deepEqual(numbersIn(table), [T, X]);
  });
}

test("every line that is no row is named, and rows know their lines", () => {
  const table = readTable('Lab 3\n\nt,x,note\n0,1,"two\nlines"\n# bumped\n1,2\nMean,1.5\n');
  assert.deepEqual(table.lines, [4, 7]);
  assert.deepEqual(
    table.notes.map((note) => /line \d+/.exec(note)[0]),
    ["line 1", "line 6", "line 8"],
  );
});

test("what is assumed is said", () => {
  const notes = (text) => readTable(text).notes.join();
  assert.match(notes("0,5\n1,2"), /two columns/);
  assert.match(notes("x\n0,5\n1,2"), /one column/);
  assert.match(notes("t;x\n0;1\n1;2;3"), /more cells than headers on line 3/);
  assert.equal(notes(PLAIN), "");
});

test("an empty cell is NaN, also in the first rows and in a whole column", () => {
  assert.deepEqual(numbers("t,v,y\n0,,\n1,NaN,\n2,3\n"), [
    [0, 1, 2],
    [NaN, NaN, 3],
    [NaN, NaN, NaN],
  ]);
});

test("1,234 is read by its column or its table, and refused where they do not tell", () => {
  assert.deepEqual(numbers("t;x\n0,5;1,234")[1], [1.234]);
  assert.deepEqual(numbers("t\tx\n1\t1,234\n2\t2,345.5")[1], [1234, 2345.5]);
  assert.deepEqual(numbers("t;x\n1;1.234\n2;2.345,5")[1], [1234, 2345.5]);
  assert.deepEqual(numbers("t,x\n1,1.234")[1], [1.234]);
  for (const text of ["t\tx\n1\t1,234", "t;x\n1;1.234", "t;x\n0,5;1.234", 't,x\n0.5,"1,234"'])
    refuses(text, /line 2: .* could be 1\.234 or 1234/);
});

test("what cannot be read is refused with its line, and never skipped", () => {
  refuses("t,x\n0,oops\n1,2\n2,3", /line 2: "oops" under "x"/);
  refuses("t,x\n0,1\nlost,lost\n2,3\n3,4", /line 3: "lost"/);
  refuses("t,x\n0,1\n1,#DIV/0!\n2,3", /line 3/);
  refuses("t,x\n0,1\n1,(2)\n2,3", /line 3/);
  refuses("t,x\n0,1\n1,2-\n2,3", /line 3/);
  refuses("t,x\n0,1 cm\n1,2 m", /line 2/);
  refuses("t,x\n0,1\n1,1e999", /line 3/);
  refuses("t,x\n0,1\n1,2\n\nt,x\n0,3\n1,4", /line 5: .* second table/);
  refuses("t,x\n0,5,1,2\n1,0,2,4", /line 2 has 4 cells, but line 1 has 2/);
  refuses("t x y\n0 1 2\n1 3\n2 4 5", /line 3 has 2 cells/);
  refuses('t,x\n0,1\n1,"2\n2,3', /line 3: a cell opens with a quote/);
  refuses("t,x\n", /no rows below the header on line 1/);
  refuses(" \n", /empty/);
  refuses(Buffer.from("PK\x03\x04\x14\0\x06\0"), /Export it as CSV/);
});

test("class lists keep every student, and their text", () => {
  const cells = (text, expected) => readTable(text, expected).columns.map((column) => column.cells);
  assert.deepEqual(cells("Name\nAda Byron\nLee, Ann\n"), [["Ada Byron", "Lee, Ann"]]);
  assert.deepEqual(cells("v\n12,5\n13"), [["12,5", "13"]]);
  assert.deepEqual(cells("Name;v\nLee, Ann;12,5\n#7;007"), [
    ["Lee, Ann", "#7"],
    ["12,5", "007"],
  ]);
  assert.deepEqual(cells("Teacher;Ray\nYear;2026\n\nName;v\nAda;1\nBo;2")[0], ["Ada", "Bo"]);
  assert.deepEqual(cells("Name;v\nAda;pi/4\nBo;2\nCy;3", ["v"])[0], ["Ada", "Bo", "Cy"]);
  assert.deepEqual(cells("Teacher;Ray\nYear;2026\nName;v\nAda;1\nBo;2", ["v"])[0], ["Ada", "Bo"]);
  assert.match(readTable("Ada\nBo").notes[0], /line 1 for the header: "Ada"/);
});

test("a column is found by its header, name or number", () => {
  const table = readTable("Time (s),x (m),x (cm)\n0,1,100");
  for (const wanted of ["Time (s)", "Time", "time", "1", 1])
    assert.equal(findColumn(table, wanted), table.columns[0]);
  assert.throws(() => findColumn(table, "x", "match"), /match: columns 2 and 3/);
  assert.throws(() => findColumn(table, 4), /no column "4". It has "Time \(s\)"/);
});

test("a table past the limits is refused", () => {
  assert.throws(() => readTable(new Uint8Array((50 << 20) + 1)), /50 MB/);
  assert.throws(() => readTable("1\n".repeat(1_100_000)), /1,000,000/);
  assert.throws(() => readTable("1,".repeat(3000)), /2000 columns/);
});

test("random tables in random conventions read back exactly", () => {
  let state = 17;
  function random() {
    state = (state * 48271) % 0x7fffffff;
    return state / 0x7fffffff;
  }
  const pick = (...choices) => choices[Math.floor(random() * choices.length)];
  for (let round = 0; round < 400; round++) {
    const separator = pick(",", ";", "\t", " ");
    const [mark, minus, end] = [pick(".", ","), pick("-", "−"), pick("\n", "\r\n", "\r")];
    const [width, height] = [pick(2, 3, 6), pick(1, 2, 5, 30)];
    const units = Array.from({ length: width }, () => pick("s", "cm", "m/s^2"));
    const spell = pick(
      (x) => x.toFixed(2),
      (x) => x.toFixed(5),
      (x) => x.toExponential(3).toUpperCase(),
    );
    const cell = (column) =>
      column > 0 && separator !== " " && random() < 0.1 ? "" : spell((random() - 0.3) * pick(1, 100, 1e5));
    const rows = Array.from({ length: height }, () => units.map((_, column) => cell(column)));
    const local = (text) => text.replace(".", mark).replace(/^-/, minus);
    const quote = (text) => (text.includes(",") && separator === "," ? `"${text}"` : text);
    const head = pick(
      [units.map((unit, i) => `q${i} (${unit})`)],
      [units.map((unit, i) => `q${i} [${unit}]`)],
      [units.map((_, i) => `q${i}`), units],
    );
    const above = pick([], ["Pendulum"], ["Lab 3, second try; by Ada", ""], ["# made today"]);
    const trail = pick("", separator);
    const lines = [...head, ...rows.map((row) => row.map(local))].map(
      (row) => row.map(quote).join(separator) + trail,
    );
    const text = [...above, ...lines].join(end) + pick("", end, end + end);
    const table = readTable(pick(text, Buffer.from(text), Buffer.from(`\ufeff${text}`, "utf16le")));
    const columns = units.map((_, i) => rows.map((row) => (row[i] ? Number(row[i]) : NaN)));
    assert.deepEqual(
      [heads(table), numbersIn(table)],
      [units.map((unit, i) => `q${i}|${unit}`), columns],
      text,
    );
    assert.equal(table.lines[0], above.length + head.length + 1, text);
  }
});
