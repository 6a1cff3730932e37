import { mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { parseArgs } from "node:util";
import { configureNative } from "./build/engine.ts";
import { analysisSeeds, formulaSeeds, notationSeeds, scenarioSeeds, toDictionary } from "./fuzz/seeds.ts";
import { buildDir, root, writeIfChanged } from "./lib/paths.ts";
import { capture, step, TaskError } from "./lib/process.ts";
import { ninja } from "./toolchain/cmake.ts";
import { ensureToolchain, type Toolchain } from "./toolchain/index.ts";

const USAGE = "Usage: npm run fuzz [-- formula | notation | scenario | analysis] [--seconds=N]";
const SOURCES = join(root, "tests", "fuzz");

const TARGETS = [
  { name: "formula", seeds: formulaSeeds, words: ["formula"], longest: 400 },
  { name: "notation", seeds: notationSeeds, words: ["formula", "notation"], longest: 300 },
  { name: "scenario", seeds: scenarioSeeds, words: ["formula", "scenario"], longest: 1500 },
  { name: "analysis", seeds: analysisSeeds, words: ["formula", "scenario", "analysis"], longest: 600 },
];
type Target = (typeof TARGETS)[number];

/** The corpus grows from one run to the next; the findings are this run's alone. */
function prepare({ name, seeds, words, longest }: Target): string {
  const folder = join(buildDir, "fuzzing", name);
  for (const [index, seed] of seeds().entries()) {
    if (seed.length <= longest) writeIfChanged(join(folder, "corpus", `seed-${index}`), seed);
  }
  const lists = words.map((list) => readFileSync(join(SOURCES, `${list}-words.txt`), "utf8"));
  writeIfChanged(join(folder, "dictionary"), toDictionary(lists.join("\n")));
  rmSync(join(folder, "findings"), { recursive: true, force: true });
  mkdirSync(join(folder, "findings"));
  return folder;
}

/** Returns the files that hold what it found. */
async function fuzzOne(toolchain: Toolchain, target: Target, seconds: number): Promise<string[]> {
  const build = await configureNative(toolchain, { fuzz: true });
  const program = `${target.name}_fuzzer`;
  await step(`Building ${program}`, () => ninja(toolchain, build, [program]));
  const cwd = prepare(target);
  const options = [
    ...[
      "-fork=1",
      "-print_funcs=0",
      "-ignore_crashes=1",
      "-ignore_timeouts=1",
      "-ignore_ooms=1",
      "-timeout=60",
    ],
    ...[`-max_total_time=${seconds}`, `-max_len=${target.longest}`],
    ...["-dict=dictionary", "-artifact_prefix=findings/", "corpus"],
  ];
  const env = { UBSAN_OPTIONS: "print_stacktrace=1", ...toolchain.env };
  const { ok } = await step(`Running ${program} for ${seconds} s`, () =>
    capture(join(build, program), options, { cwd, env, stdio: "inherit" }),
  );
  const findings = readdirSync(join(cwd, "findings")).filter((file) => !file.startsWith("slow-unit"));
  if (!ok && findings.length === 0) throw new TaskError(`${program} failed.`);
  return findings.map((file) => relative(root, join(cwd, "findings", file)));
}

export default async function fuzz(args: string[]): Promise<void> {
  const options = { seconds: { type: "string", default: "600" } } as const;
  const { values, positionals } = parseArgs({ args, options, allowPositionals: true });
  const seconds = Number(values.seconds);
  const targets = TARGETS.filter(({ name }) => positionals.length === 0 || positionals.includes(name));
  if (!(seconds >= 1) || targets.length < positionals.length) throw new TaskError(USAGE);
  const toolchain = await ensureToolchain();
  const findings: string[] = [];
  for (const target of targets) findings.push(...(await fuzzOne(toolchain, target, seconds)));
  if (findings.length === 0) return;
  throw new TaskError(
    `Give each of these to its program in build/fuzz/ to see the fault:\n${findings.join("\n")}`,
  );
}
