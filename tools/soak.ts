import { ensureEngine } from "./build/engine.ts";
import test from "./test.ts";

/** The property tests of tests/soak and tests/problems at their full counts, on the last build. Takes what `npm test -- node` does. */
export default async function soak(args: string[]): Promise<void> {
  await ensureEngine();
  process.env.LEAST_ACTION_SOAK = "long";
  const named = args.some((arg) => !arg.startsWith("-"));
  await test(["node", ...(named ? [] : ["tests/soak", "tests/problems"]), ...args]);
}
