import "katex/dist/katex.min.css";
import katex from "katex";
import { withShortBracketsWhole } from "./tex-parts.ts";

export function typeset(tex: string, element: HTMLElement, displayMode: boolean) {
  katex.render(withShortBracketsWhole(tex), element, {
    displayMode,
    throwOnError: false,
    strict: "ignore",
    trust: false,
    maxSize: 10,
    // Each thin space is a macro, and a long equation has hundreds.
    maxExpand: 20_000,
  });
}
