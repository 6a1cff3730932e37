import { batch, type ReadonlySignal, type Signal, signal } from "@preact/signals";
import type { CoreEngine } from "../../src/package/engine-core.ts";
import { type Link, type LinkSource, parseLink } from "../../src/package/link.ts";
import { applyLink, type LinkBase, linkBase, shortestLink } from "../../src/package/link-scenario.ts";
import type { Scenario } from "../../src/package/types.ts";
import { prefersReducedMotion } from "./appearance.ts";
import type { Clock } from "./clock.ts";
import type { ScenarioDocument } from "./document.ts";
import { EMBED } from "./embed.ts";
import { asError, errorOf } from "./errors.ts";
import { fetchScenario } from "./fetch-scenario.ts";
import { prepared } from "./prepare.ts";
import { fieldsOf } from "./view.ts";

/** What a link that names no scenario opens. */
export const HOME = { key: "model", name: "elastic-pendulum" } satisfies LinkSource;

export type LinkState =
  | { status: "opening" }
  | { status: "open"; unknown: string[]; origin?: LinkBase }
  /** `base` is there when only the link's changes are at fault. */
  | { status: "failed"; error: Error; base?: LinkBase };

export interface Links {
  readonly state: ReadonlySignal<LinkState>;
  /** The scenario as it was opened, to which the compact player can go back. */
  readonly start: Signal<{ scenario: Scenario; time?: number }>;
  /** Opens an address or fragment. It never rejects: see `state`. */
  open(text: string): Promise<void>;
  /** Opens a scenario that came some other way, such as a file. With a time it opens there, paused. */
  show(scenario: Scenario, time?: number): void;
  /** The shortest link to the document as it stands, or to a variant of it. Throws past the size limit. */
  current(scenario?: Scenario): Link;
}

function hasChanges({ parameters, initial, duration, solver, view }: Link): boolean {
  return [parameters, initial, duration, solver, view].some((change) => change !== undefined);
}

export function createLinks(engine: CoreEngine, doc: ScenarioDocument, clock: Clock): Links {
  const state = signal<LinkState>({ status: "opening" });
  const start: Links["start"] = signal({ scenario: doc.scenario.peek() });
  let latest = 0;

  function begin(scenario: Scenario, opened: LinkState, time?: number) {
    const { autoplay } = EMBED.read(fieldsOf(scenario.view).embed);
    batch(() => {
      doc.load(scenario);
      start.value = { scenario, time };
      clock.reset();
      clock.seek(time ?? 0);
      if (time !== undefined || !autoplay || prefersReducedMotion()) clock.pause();
      else clock.play();
      state.value = opened;
    });
  }

  function ifSound(base?: LinkBase): LinkBase | undefined {
    return base && !errorOf(() => engine.read(base.scenario)) ? base : undefined;
  }

  const fetchPrepared = async (src: string) => prepared(engine, await fetchScenario(src));

  async function open(text: string) {
    const attempt = ++latest;
    let base: LinkBase | undefined;
    try {
      const link = parseLink(text);
      if (link.source?.key === "src") state.value = { status: "opening" };
      base = await linkBase(engine, { source: link.source ?? HOME }, fetchPrepared);
      // A whole scenario is loaded even with a mistake in it, so that its author can mend it.
      const unchecked = base.source.key === "s" && !hasChanges(link);
      if (!unchecked && typeof base.scenario.model !== "string")
        await prepared(engine, {
          ...base.scenario,
          parameters: { ...base.scenario.parameters, ...link.parameters },
        });
      if (attempt !== latest) return;
      const scenario = unchecked ? base.scenario : applyLink(engine, base.scenario, link);
      begin(scenario, { status: "open", unknown: link.unknown, origin: base }, link.time);
    } catch (thrown) {
      if (attempt !== latest) return;
      state.value = { status: "failed", error: asError(thrown), base: ifSound(base) };
    }
  }

  return {
    state,
    start,
    open,
    show(scenario, time) {
      latest++;
      begin(scenario, { status: "open", unknown: [] }, time);
    },
    current(scenario = doc.scenario.peek()) {
      const now = state.peek();
      return shortestLink(engine, scenario, now.status === "open" ? now.origin : undefined);
    },
  };
}
