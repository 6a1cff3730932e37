import type { Signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import { usePlayer } from "../player/context.tsx";
import type { Clock } from "../store/clock.ts";
import type { Cues } from "./cues.ts";
import { askForFullScreen, usePresenting } from "./entry.tsx";

/** No control needs these, so they are the clicker's wherever the focus is. */
const ALWAYS = ["PageDown", "PageUp", "F5"];
const PRESSED_BY_SPACE = "button, summary, [type=checkbox], [type=radio], select";

/**
 * Whether the focused control uses this key. One that got the focus from the mouse does not: after a slider has
 * been dragged, the clicker's arrows must not go on moving it.
 */
function isControlsKey({ key, target }: KeyboardEvent, byKeyboard: boolean): boolean {
  if (ALWAYS.includes(key) || !(target instanceof Element)) return false;
  if (target.matches(":read-write")) return true;
  if (!byKeyboard || target.matches("body, main")) return false;
  if (target.matches(PRESSED_BY_SPACE) && key === " ") return true;
  if (target.matches(".stage-input") && key === ".") return true;
  return /^(Arrow|Home)/.test(key) && !target.matches("button, summary");
}

function actionOf({ key, shiftKey }: KeyboardEvent, clock: Clock, cues: Cues): (() => void) | undefined {
  if (["PageDown", "ArrowRight", "ArrowDown"].includes(key)) return cues.next;
  if (["PageUp", "ArrowLeft", "ArrowUp"].includes(key)) return cues.previous;
  if (key === " ") return clock.playing.peek() ? clock.pause : clock.play;
  if (key === "Home") return clock.reset;
  if (key !== "F5") return undefined;
  return () => {
    askForFullScreen();
    if (!shiftKey) clock.reset();
    clock.play();
  };
}

/** The keys of a presenter's clicker. While `blank`, any of them only brings the picture back. */
export function useClicker(cues: Cues, blank: Signal<boolean>) {
  const { clock } = usePlayer();
  const presenting = usePresenting();

  useLayoutEffect(() => {
    const listening = new AbortController();
    const { signal } = listening;
    let byKeyboard = true;
    let escapeLeaves = false;

    function onKeyDown(event: KeyboardEvent) {
      const { key } = event;
      // Found before a box or a menu has acted on it.
      escapeLeaves = !document.querySelector(
        "details[open]:focus-within, [data-committed=false]:focus, .timeline-reading input:focus",
      );
      if (key === "Tab") byKeyboard = true;
      if (event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
      const action = actionOf(event, clock, cues);
      const blanks = ["b", "B", "."].includes(key);
      if (blank.peek() ? key === "Shift" : !(action || blanks) || isControlsKey(event, byKeyboard)) return;
      event.preventDefault();
      event.stopPropagation();
      // A held button would start and pause by turns.
      if (event.repeat && action !== cues.previous) return;
      if (!blank.peek() && !blanks) return action?.();
      clock.pause();
      blank.value = !blank.peek();
    }

    function onEscape({ key, defaultPrevented }: KeyboardEvent) {
      if (key === "Escape" && escapeLeaves && !defaultPrevented) presenting.value = false;
    }

    function onPointerDown() {
      byKeyboard = false;
    }

    addEventListener("keydown", onKeyDown, { signal, capture: true });
    addEventListener("keydown", onEscape, { signal });
    addEventListener("pointerdown", onPointerDown, { signal, capture: true });
    return () => listening.abort();
  }, [clock, cues, blank, presenting]);
}
