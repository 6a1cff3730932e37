import { type ReadonlySignal, useSignal } from "@preact/signals";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Amount } from "../../../src/package/types.ts";
import { describe } from "../../store/amounts.ts";
import { errorOf } from "../../store/errors.ts";
import type { CorePlayer } from "../../store/player.ts";
import { AmountBox } from "../../ui/amount-box.tsx";
import { formatNumber } from "../../ui/numbers.ts";
import { usePlayer } from "../context.tsx";

/** A formula in the scenario's names is read as its duration would be. */
function secondsOf(player: CorePlayer, amount: Amount): number {
  const convert = () => player.engine.convert(amount, "s");
  const time = errorOf(convert)
    ? describe(player, { ...player.run.physics.peek(), duration: amount }).duration
    : convert();
  if (time < 0) throw new Error("the motion starts at 0 s");
  return time;
}

/** The time on screen, which a press turns into a box to type another in. */
export function TimeBox({ reading }: { reading: ReadonlySignal<string> }) {
  const player = usePlayer();
  const { clock, run } = player;
  const host = useRef<HTMLDivElement>(null);
  const text = useSignal<string | null>(null);
  const takesFocus = useRef(false);

  useLayoutEffect(() => {
    if (!takesFocus.current) return;
    host.current?.querySelector<HTMLElement>("input, button")?.focus();
    host.current?.querySelector("input")?.select();
  }, [text.value]);

  function show(next: string | null) {
    takesFocus.current = next !== null || host.current?.matches(":focus-within") === true;
    text.value = next;
  }

  function begin() {
    clock.pause();
    show(formatNumber(clock.time.peek(), 6));
  }

  function goTo(amount: Amount) {
    clock.seek(secondsOf(player, amount));
    run.halted.value = false;
  }

  return (
    <div
      class="timeline-reading"
      role="timer"
      ref={host}
      // Or the Enter that ends the typing would go on to press the button.
      onKeyDown={(event) =>
        event.key === "Enter" && event.target instanceof HTMLInputElement && event.preventDefault()
      }
    >
      {text.value === null ? (
        <button type="button" title="Type a time" onClick={begin}>
          {reading}
        </button>
      ) : (
        <AmountBox
          label="Time, in s"
          text={text.value}
          onCommit={goTo}
          onDone={() => text.peek() !== null && show(null)}
        />
      )}
    </div>
  );
}
