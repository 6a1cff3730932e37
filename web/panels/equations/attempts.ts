import { isObject, own } from "../../../src/package/json.ts";
import { recall, remember } from "../../ui/storage.ts";

const KEY = "equations";
const MOST_SCENARIOS = 200;

/** What was typed for each scenario, by its title. The page keeps a copy, as storage may be blocked. */
export function createAttempts() {
  const typed = new Map<string, string[]>();
  const stored = () => {
    try {
      const all: unknown = JSON.parse(recall(KEY) ?? "{}");
      return isObject(all) ? all : {};
    } catch {
      return {};
    }
  };
  return {
    of(title: string): string[] {
      const texts = typed.get(title) ?? own(stored(), title);
      return Array.isArray(texts) && texts.length > 0 ? texts.map(String) : [""];
    },
    keep(title: string, texts: string[]) {
      typed.set(title, texts);
      const others = Object.entries(stored()).filter(([other]) => other !== title);
      remember(
        KEY,
        JSON.stringify(Object.fromEntries([...others.slice(1 - MOST_SCENARIOS), [title, texts]])),
      );
    },
  };
}

export type Attempts = ReturnType<typeof createAttempts>;
