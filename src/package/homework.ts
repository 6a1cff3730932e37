// A table of links, each with values of its own and their answers.

import { complete } from "./analysis-job.ts";
import type { AnswerDetail, AnswersResult, Job } from "./analysis-types.ts";
import { allowOptions, refuse, textList, wholeNumber } from "./arguments.ts";
import type { ScenarioError } from "./errors.ts";
import { drawColumns } from "./homework-draw.ts";
import type { HomeworkOptions, HomeworkResult, RowProblem } from "./homework-types.ts";
import { type Settable, type Setter, settableNamed, settersOf } from "./homework-values.ts";
import { isObject, type JsonObject } from "./json.ts";
import { formatLink, type Link } from "./link.ts";
import { shortestLink } from "./link-scenario.ts";
import { isTolerance, readAsk } from "./marking.ts";
import { readTable } from "./read-table.ts";
import { LONG_LINK, readSiteAddress } from "./site-address.ts";
import type { DataTable } from "./table-types.ts";
import type { Amount, Engine, Scenario, ScenarioInput } from "./types.ts";

const MAX_ROWS = 100_000;
const OPTIONS = ["table", "count", "vary", "seed", "ask", "tolerance", "site", "embed"];

const fieldsOf = (value: unknown): JsonObject => (isObject(value) ? value : {});

function settablesOf(engine: Engine, scenario: Scenario): Settable[] {
  const motion = engine.open(scenario);
  motion.dispose();
  const groups = ["parameters", "initial"] as const;
  return groups.flatMap((group) => motion.description[group].map((value) => ({ ...value, group })));
}

function askedOf(engine: Engine, scenario: Scenario, ask: string[] | undefined): AnswerDetail[] {
  const job = engine.answersJob(scenario);
  const { details } = job.result();
  job.dispose();
  if (details.length === 0) refuse("answers", "homework needs a scenario that has answers");
  const names = ask ? textList("ask", ask) : readAsk(fieldsOf(scenario.view).ask)?.answers;
  const known = details.map(({ name }) => name).join(", ");
  const named = (name: string) =>
    details.find((detail) => detail.name === name) ??
    refuse("ask", `a link can ask only for the scenario's own answers (${known}), and not for "${name}"`);
  return names?.length ? [...new Set(names)].map(named) : details;
}

function classList({ table, count, vary = [] }: HomeworkOptions, values: Settable[]): DataTable {
  if (table !== undefined && count !== undefined) refuse("count", "give a table or a count, not both");
  if (table === undefined) {
    if (count === undefined || vary.length === 0)
      refuse("table", "give a class list, or a count and values to vary");
    const lines = Array.from({ length: wholeNumber("count", count, 1, MAX_ROWS) }, (_, row) => row + 1);
    return {
      columns: [{ header: "number", name: "", unit: "", cells: lines.map(String) }],
      lines,
      notes: [],
    };
  }
  const names = values.map(({ name }) => name);
  const list =
    isObject(table) && "columns" in table ? (table as DataTable) : readTable(table as string, names);
  if (list.lines.length > MAX_ROWS) refuse("table", "a class list has at most 100,000 rows");
  return list;
}

/** The scenario as students get it: it asks, and the values that are theirs are locked. */
function forStudents(scenario: Scenario, options: HomeworkOptions, sets: string[]): Scenario {
  const { ask: answers, tolerance } = options;
  if (tolerance !== undefined && !isTolerance(tolerance))
    refuse("tolerance", "this must be a share between 0 and 1, such as 0.02 for 2%");
  const view = fieldsOf(scenario.view);
  const ask = { ...fieldsOf(view.ask), ...(answers && { answers }), ...(tolerance && { tolerance }) };
  const embed = fieldsOf(view.embed);
  const locked = [...new Set([...(Array.isArray(embed.locked) ? embed.locked : []), ...sets])];
  return {
    ...scenario,
    view: { ...view, ask: Object.keys(ask).length > 0 ? ask : true, embed: { ...embed, locked } },
  };
}

function refusalOf({ code, field, brief, formula }: ScenarioError): string {
  if (["table", "value", ""].includes(field)) return brief;
  const name = field.replace(/^(?:parameters|initial)\./, "");
  if (formula === undefined) return `${name}: ${brief}`;
  return `${name} is "${formula}"${code === "unknown-name" ? ", which is not a number" : `: ${brief}`}`;
}

interface Row {
  /** What stands in place of a setting column's cell. */
  shown: Map<Setter, Amount>;
  answers: Record<string, number>;
  link: string;
  problems: Omit<RowProblem, "row">[];
}

class HomeworkJob implements Job<HomeworkResult> {
  readonly #engine: Engine;
  readonly #scenario: Scenario;
  readonly #asked: AnswerDetail[];
  readonly #table: DataTable;
  readonly #setters: Setter[];
  readonly #site: string;
  readonly #link: Link;
  readonly #rows: Row[] = [];
  #running: { row: Row; job: Job<AnswersResult> } | null = null;

  constructor(engine: Engine, input: ScenarioInput, options: HomeworkOptions) {
    allowOptions(options, OPTIONS);
    const { site, seed = 1, vary = [], embed } = options;
    this.#engine = engine;
    this.#scenario = engine.read(input);
    this.#asked = askedOf(engine, this.#scenario, options.ask);
    this.#site =
      site === undefined
        ? ""
        : (readSiteAddress(String(site)) ?? refuse("site", "this must be an http or https address"));

    const values = settablesOf(engine, this.#scenario);
    const list = classList(options, values);
    const named = (name: string) => settableNamed(engine, values, name);
    const draw = { count: list.lines.length, seed: wholeNumber("seed", seed, 0, 0xffff_ffff) };
    const drawn = drawColumns(textList("vary", vary), draw, (name) => named(name)?.whole === true);
    const unknown = drawn.find(({ name }) => !named(name));
    if (unknown) refuse("vary", `there is no parameter or start value "${unknown.name}"`);
    // Read apart, as the list's decimal commas say nothing of the drawn numbers.
    const own = settersOf(engine, list, values);
    const added = settersOf(engine, { columns: drawn, lines: list.lines, notes: [] }, values);
    const twice = added.find(({ target }) => own.some((setter) => setter.target === target));
    if (twice) refuse("vary", `the table already sets ${twice.target.name}`);
    this.#table = { ...list, columns: [...list.columns, ...drawn] };
    this.#setters = [...own, ...added];
    const students = forStudents(this.#scenario, options, this.#sets);
    this.#link = { ...shortestLink(engine, students), embed, guarded: true };
  }

  get #sets(): string[] {
    return this.#setters.map(({ target }) => target.name);
  }

  get progress(): number {
    return (this.#rows.length + (this.#running?.job.progress ?? 0)) / this.#table.lines.length;
  }

  #begin(row: Row): Job<AnswersResult> {
    const set: Record<Settable["group"], Record<string, Amount>> = { parameters: {}, initial: {} };
    for (const setter of this.#setters) {
      const { name, group } = setter.target;
      const cell = setter.read(this.#rows.length);
      if (cell) {
        row.shown.set(setter, cell.shown);
        set[group][name] = cell.amount;
      } else
        row.problems.push({ kind: "warning", message: `${name} is empty, so it keeps the scenario's value` });
    }
    const scenario = this.#engine.read(this.#scenario, set);
    const { parameters, initial } = this.#link;
    const link = formatLink({
      ...this.#link,
      parameters: { ...parameters, ...set.parameters },
      initial: { ...initial, ...set.initial },
    });
    const job = this.#engine.answersJob(scenario);
    row.link = this.#site + link;
    return job;
  }

  #finish(row: Row, { answers, details, warnings, stopped }: AnswersResult): void {
    row.answers = answers;
    if (stopped) row.problems.push({ kind: "stopped", message: stopped });
    const asked = details.filter(({ name }) => this.#asked.some((detail) => detail.name === name));
    const unsaid = asked.filter(
      ({ reason }) => reason && !warnings.some((warning) => warning.includes(reason)),
    );
    for (const message of [
      ...warnings,
      ...unsaid.map(({ name, reason }) => `${name} has no value: ${reason}`),
    ])
      row.problems.push({ kind: "warning", message });
  }

  #work(milliseconds: number): void {
    const row: Row = this.#running?.row ?? { shown: new Map(), answers: {}, link: "", problems: [] };
    try {
      this.#running ??= { row, job: this.#begin(row) };
      if (!this.#running.job.advance(milliseconds)) return;
      this.#finish(row, this.#running.job.result());
    } catch (error) {
      // By name, as the engine may come from another bundle.
      if ((error as Error).name !== "ScenarioError") throw error;
      row.problems.push({ kind: "refused", message: refusalOf(error as ScenarioError) });
      row.link = "";
    }
    this.dispose();
    this.#rows.push(row);
  }

  advance(milliseconds = Number.POSITIVE_INFINITY): boolean {
    const deadline = performance.now() + milliseconds;
    const isDone = () => this.#rows.length === this.#table.lines.length;
    while (!isDone()) {
      this.#work(deadline - performance.now());
      if (performance.now() >= deadline) break;
    }
    return isDone();
  }

  #warnings(): string[] {
    const warnings = [...this.#table.notes];
    if (this.#setters.length === 0)
      warnings.push("No column is named like a parameter or start value, so every row has the same answers.");
    if (this.#rows.some(({ link }) => link.length > LONG_LINK))
      warnings.push(`Links have more than ${LONG_LINK} characters, and some mail programs cut those.`);
    return warnings;
  }

  /** The rows that are finished. */
  result(): HomeworkResult {
    const rows = this.#rows;
    const problems = rows.flatMap((row, i) => row.problems.map((problem) => ({ row: i, ...problem })));
    const ours = new Map<string, Amount[]>();
    const add = (columns: Map<string, Amount[]>, header: string, cells: Amount[]) => {
      let name = header;
      for (let copy = 2; ours.has(name) || columns.has(name); copy++) name = `${header} ${copy}`;
      columns.set(name, cells);
    };
    for (const { name } of this.#asked)
      add(
        ours,
        name,
        rows.map(({ answers }) => answers[name] ?? Number.NaN),
      );
    add(
      ours,
      "link",
      rows.map(({ link }) => link),
    );
    if (problems.length > 0)
      add(
        ours,
        "note",
        rows.map((row) => row.problems.map(({ message }) => message).join("; ")),
      );
    const theirs = new Map<string, Amount[]>();
    for (const column of this.#table.columns) {
      const setter = this.#setters.find((other) => other.column === column);
      add(
        theirs,
        column.header,
        rows.map(({ shown }, i) => (setter && shown.get(setter)) ?? column.cells[i] ?? ""),
      );
    }
    return {
      columns: Object.fromEntries([...theirs, ...ours]),
      units: Object.fromEntries(this.#asked.map(({ name, unit }) => [name, unit])),
      sets: this.#sets,
      problems,
      warnings: this.#warnings(),
    };
  }

  dispose(): void {
    this.#running?.job.dispose();
    this.#running = null;
  }
}

/** The same in slices. It throws at once for a mistake that is not one row's alone. */
export function homeworkJob(
  engine: Engine,
  scenario: ScenarioInput,
  options: HomeworkOptions,
): Job<HomeworkResult> {
  return new HomeworkJob(engine, scenario, options);
}

export function homework(engine: Engine, scenario: ScenarioInput, options: HomeworkOptions): HomeworkResult {
  return complete(homeworkJob(engine, scenario, options));
}

/** The columns as a file has them, with each answer's unit in its header. */
export function homeworkTable({ columns, units }: HomeworkResult): HomeworkResult["columns"] {
  const headerOf = (name: string) => {
    const header = `${name} (${units[name]})`;
    return Object.hasOwn(units, name) && units[name] && !Object.hasOwn(columns, header) ? header : name;
  };
  return Object.fromEntries(Object.entries(columns).map(([name, cells]) => [headerOf(name), cells]));
}
