// What the page needs of Present before its code has loaded.
import "./entry.css";
import { type Signal, signal } from "@preact/signals";
import { createContext } from "preact";
import { useContext, useLayoutEffect, useRef } from "preact/hooks";
import { usePlayer } from "../player/context.tsx";
import { Button } from "../ui/button.tsx";

const SCREEN = "M3.5 5h17v11h-17zM12 16v3.5M8 19.5h8";

export const createPresenting = () => signal(false);
export const PresentingContext = createContext<Signal<boolean> | null>(null);

/** Whether Present is open. Assign to it to leave. */
export function usePresenting(): Signal<boolean> {
  const presenting = useContext(PresentingContext);
  if (!presenting) throw new Error("usePresenting works only inside the full page.");
  return presenting;
}

/** Call it in answer to a click or a key. Where it is refused, as on an iPhone, Present fills the window. */
export function askForFullScreen() {
  document.documentElement.requestFullscreen?.().catch(() => {});
}

export function PresentButton() {
  const unavailable = usePlayer().links.state.value.status !== "open";
  const presenting = usePresenting();
  const host = useRef<HTMLSpanElement>(null);
  const used = useRef(false);

  function present() {
    used.current = true;
    presenting.value = true;
    askForFullScreen();
  }

  useLayoutEffect(() => {
    if (presenting.value || !used.current || unavailable) return undefined;
    // A clicker's show button sends Escape and F5 by turns, and must not reload the page in mid-lecture.
    function onKeyDown(event: KeyboardEvent) {
      if (event.key !== "F5" || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      present();
    }
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, [presenting.value, unavailable]);

  useLayoutEffect(() => {
    if (!presenting.value && used.current) host.current?.querySelector("button")?.focus();
  }, [presenting.value]);

  return (
    <span class="present-entry" ref={host}>
      <Button icon={SCREEN} unavailable={unavailable} onClick={present}>
        <span>Present</span>
      </Button>
    </span>
  );
}
