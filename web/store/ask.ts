import { type Ask, readAsk } from "../../src/package/marking.ts";
import type { ViewSetting } from "./view.ts";

/** While it is set, the page asks for the scenario's answers and does not show them. */
export const ASK: ViewSetting<Ask | null> = { key: "ask", read: readAsk };
