import { computed, type ReadonlySignal } from "@preact/signals";
import type { CoreEngine } from "../../src/package/engine-core.ts";
import { ScenarioError } from "../../src/package/errors.ts";
import type { Description, Scenario } from "../../src/package/types.ts";
import { type AmountGroup, givenAmount, isPosition } from "./amounts.ts";
import type { Run } from "./run.ts";
import { fieldsOf } from "./view.ts";

const GROUPS = ["parameters", "initial"] as const;
/** Faults that any of the values may have caused. */
const SHARED_FIELDS = ["parameters", "initial", "model.constraints"];
/** Each trial opens a motion. */
const MAX_TRIED = 48;

export interface NamedValue {
  group: AmountGroup;
  name: string;
}

/** What is known of the values, whether or not the document runs. */
export interface Diagnosis {
  /** The values to offer. Null only if the model's own names cannot be read. */
  listed: Pick<Description, AmountGroup | "columns" | "duration"> | null;
  /** Those to blame for `run.error`. */
  suspects: NamedValue[];
}

/** Another value to try. `undefined` leaves it out. */
type StandIn = NamedValue & { value: number | undefined };

function tryOpen(engine: CoreEngine, scenario: unknown): Description | null {
  try {
    const motion = engine.open(scenario as Scenario);
    motion.dispose();
    return motion.description;
  } catch {
    return null;
  }
}

/** A model with the same names that can always start: a built-in as it comes, or free coordinates. */
function bareModel({ model }: Scenario): unknown {
  const { coordinates, parameters, hamiltonian, states, bodies } = fieldsOf(model);
  if (bodies) return { ...fieldsOf(model), collisions: [], constraints: [] };
  if (!Array.isArray(coordinates) || states) return model;
  const names = coordinates.map((each) => fieldsOf(each).name ?? each);
  const square = (name: unknown) => (hamiltonian ? `p_${name}^2` : `${name}'^2`);
  const squares = names.map((name) => {
    const [, family, range] = /^(.*)\[(?:.*=)?(.*\.\..*)\]$/.exec(String(name)) ?? [];
    return family ? `sum(${square(`${family}[i_]`)}, i_=${range})` : square(name);
  });
  return { coordinates, parameters, [hamiltonian ? "hamiltonian" : "lagrangian"]: squares.join("+") };
}

function withStandIns(scenario: Scenario, standIns: StandIn[]): Scenario {
  const changed = { ...scenario };
  for (const { group, name, value } of standIns)
    changed[group] = { ...fieldsOf(changed[group]), [name]: value } as Scenario["initial"];
  return changed;
}

/** If the stand-ins make the scenario run, gives back every value that it can. Those left are to blame. */
function narrow(engine: CoreEngine, scenario: Scenario, standIns: StandIn[]): Diagnosis | null {
  if (standIns.length === 0 || standIns.length > MAX_TRIED) return null;
  let suspects = standIns;
  let listed = tryOpen(engine, withStandIns(scenario, suspects));
  if (!listed) return null;
  // Twice, as one value may be sound only beside a later one.
  for (const standIn of [...standIns, ...standIns]) {
    if (suspects.length === 1 || !suspects.includes(standIn)) continue;
    const fewer = suspects.filter((other) => other !== standIn);
    const opened = tryOpen(engine, withStandIns(scenario, fewer));
    if (opened) [suspects, listed] = [fewer, opened];
  }
  return { listed, suspects };
}

function diagnose(engine: CoreEngine, scenario: Scenario, error: Error, last: Description | null): Diagnosis {
  const field = error instanceof ScenarioError ? error.field : "";
  const shared = SHARED_FIELDS.includes(field);
  const bare = last && !shared ? last : tryOpen(engine, { model: bareModel(scenario) });
  const listed = last ?? bare;
  const values = GROUPS.flatMap((group) =>
    (bare?.[group] ?? []).map((item) => ({ ...item, group, given: givenAmount(scenario, group, item.name) })),
  );
  if (!shared) {
    const named = values.filter(({ group, name }) => field.replace(/^model\./, "") === `${group}.${name}`);
    return { listed, suspects: named };
  }

  const lastGood = values.flatMap(({ group, name, value, given }) => {
    const before = last?.[group].find((item) => item.name === name)?.value;
    const now = given ?? (group === "parameters" ? value : before);
    return before === undefined || before === now ? [] : { group, name, value: before };
  });
  const defaults = values
    .filter(({ given, value }) => given !== undefined && given !== value)
    .map((item) => (typeof scenario.model === "string" ? item : { ...item, value: undefined }));
  // Such as a mass or a radius of zero.
  const notZero = values
    .filter((item) => (item.given ?? item.value) === 0 && isPosition(item))
    .map((item) => ({ ...item, value: 1 }));
  for (const standIns of [lastGood, defaults, notZero]) {
    const found = narrow(engine, scenario, standIns);
    if (found) return { ...found, listed: last ?? found.listed };
  }
  return { listed, suspects: [] };
}

export function createDiagnosis(engine: CoreEngine, run: Run): ReadonlySignal<Diagnosis> {
  return computed(() => {
    const [error, listed] = [run.error.value, run.description.value];
    return error ? diagnose(engine, run.physics.peek(), error, listed) : { listed, suspects: [] };
  });
}
