import { ScenarioError } from "../../src/package/errors.ts";
import { own } from "../../src/package/json.ts";
import type { Adjustable, Amount, Description, Quantity, Scenario } from "../../src/package/types.ts";
import { EMBED } from "./embed.ts";
import { errorOf } from "./errors.ts";
import type { CorePlayer } from "./player.ts";
import { fieldsOf } from "./view.ts";

/** What solving for a start may change by rounding. */
const LOCK_SLACK = 1e-9;

export type AmountGroup = "parameters" | "initial";

/** Of a start name: whether it says where the system is, and not how it moves. */
export const isPosition = ({ role }: Quantity) => role !== "rate" && role !== "momentum";

/** The number or formula that the scenario itself gives, if it gives one. */
export function givenAmount(scenario: Scenario, group: AmountGroup, name: string): Amount | undefined {
  const amount = own(fieldsOf(scenario[group]), name);
  return typeof amount === "number" || typeof amount === "string" ? amount : undefined;
}

/** Throws if the engine refuses the scenario, or finds no start for it. */
export function describe({ engine }: CorePlayer, scenario: Scenario): Description {
  const motion = engine.open(scenario);
  motion.dispose();
  return motion.description;
}

const lockedFault = (name: string) => new ScenarioError({ field: name, reason: `${name} is locked` });

function lockedStart({ run, view }: CorePlayer): Adjustable[] {
  const { locked } = view.get(EMBED);
  return run.description.peek()?.initial.filter(({ name }) => locked.includes(name)) ?? [];
}

/** Whether the value of this name among `after` is another, by more than rounding. */
export function hasMoved({ name, value }: Adjustable, after: Adjustable[]): boolean {
  const moved = Math.abs((after.find((other) => other.name === name)?.value ?? value) - value);
  return moved > LOCK_SLACK * Math.max(1, Math.abs(value));
}

/** Constraints tie the start's values together, so a change to one can move another that is locked. */
function keepingLocks(player: CorePlayer, changed: Scenario): Scenario {
  const locked = lockedStart(player);
  const after = locked.length > 0 ? describe(player, changed).initial : [];
  const moved = locked.find((item) => hasMoved(item, after));
  if (moved) throw lockedFault(moved.name);
  return changed;
}

/** The values, with these changed. A mistake that was there already must not stop them, or two could never be mended. */
function changedValues(
  { engine }: CorePlayer,
  scenario: Scenario,
  group: AmountGroup,
  amounts: Record<string, Amount>,
): Partial<Scenario> {
  try {
    // Through the engine, as the first change to a built-in's start must write out the rest of it.
    const read = engine.read(scenario, { [group]: amounts });
    // A shorter range takes the start values of its lost members with it.
    const count = ({ initial }: Scenario) => Object.keys(fieldsOf(initial)).length;
    return { ...(count(read) < count(scenario) && { initial: read.initial }), [group]: read[group] };
  } catch (error) {
    const isOwn = Object.keys(amounts).some((name) => (error as ScenarioError).field === `${group}.${name}`);
    if (isOwn || !errorOf(() => engine.read(scenario))) throw error;
    const { model, [group]: given } = scenario;
    if (!given && typeof model === "string")
      return { [group]: engine.read({ model }, { [group]: amounts })[group] };
    const others = Object.entries(fieldsOf(given)).filter(
      ([name]) => !Object.hasOwn(amounts, engine.readName(name).canonical),
    );
    return { [group]: { ...Object.fromEntries(others), ...amounts } };
  }
}

/** Changes only the values named. If one is locked, or the engine refuses it, this throws and the document stays. */
export function setAmounts(
  player: CorePlayer,
  group: AmountGroup,
  amounts: Record<string, Amount>,
  gesture?: string,
  tidy = (_: CorePlayer, changed: Scenario) => changed,
) {
  const locked = player.view.get(EMBED).locked.find((name) => Object.hasOwn(amounts, name));
  if (locked !== undefined) throw lockedFault(locked);
  player.doc.edit((scenario) => {
    const changed = tidy(player, { ...scenario, ...changedValues(player, scenario, group, amounts) });
    return group === "initial" ? keepingLocks(player, changed) : changed;
  }, gesture);
}

/** Replaces the whole start, but for its locked values. */
export function setStart(player: CorePlayer, start: Record<string, Amount>, gesture?: string) {
  player.doc.edit((scenario) => {
    const initial = { ...start };
    for (const { name, value } of lockedStart(player))
      initial[name] = givenAmount(scenario, "initial", name) ?? value;
    const changed = { ...scenario, initial };
    player.engine.read(changed);
    return keepingLocks(player, changed);
  }, gesture);
}

/** Takes over these parts of another run. If that would change a locked value, this throws and the document stays. */
export function setRun(player: CorePlayer, keys: Partial<Scenario>, gesture?: string) {
  const { locked } = player.view.get(EMBED);
  player.doc.edit((scenario) => {
    const changed = { ...scenario, ...keys };
    const differs = (name: string) =>
      givenAmount(changed, "parameters", name) !== givenAmount(scenario, "parameters", name);
    const moved = locked.find(differs);
    if (moved !== undefined) throw lockedFault(moved);
    describe(player, changed);
    return keepingLocks(player, changed);
  }, gesture);
}

/** Changes other keys, such as `duration` or `solver`, if the engine accepts them. */
export function setChecked(player: CorePlayer, keys: Partial<Scenario>, gesture?: string) {
  player.doc.edit((scenario) => {
    const changed = { ...scenario, ...keys };
    player.engine.read(changed);
    return changed;
  }, gesture);
}
