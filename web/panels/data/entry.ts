// The part of the Data tab that loads with the page.
import { type Signal, signal, untracked, useSignalEffect } from "@preact/signals";

import { usePlayer } from "../../player/context.tsx";
import { type NumbersOf, travelledNumbers, useMeasured } from "../../player/measured/points.ts";
import { DATA } from "../../player/measured/setting.ts";
import type { Player } from "../../store/player.ts";
import { useOpenPanel } from "../open-panel.ts";

/** What the page knows of tables beyond the scenario. */
interface Desk {
  /** A file that waits for the tab to read it. */
  readonly dropped: Signal<File | null>;
  /** The last table that was too large to travel. */
  readonly held: Signal<{ key: string; numbers: Float64Array[] } | null>;
  numbersOf: NumbersOf;
}

const desks = new WeakMap<Player, Desk>();

function createDesk(): Desk {
  const held: Desk["held"] = signal(null);
  return {
    dropped: signal(null),
    held,
    numbersOf: (data) => (held.value?.key === data.held ? held.value.numbers : travelledNumbers(data)),
  };
}

export function deskOf(player: Player): Desk {
  const desk = desks.get(player) ?? createDesk();
  desks.set(player, desk);
  return desk;
}

/** Puts the table's points on the plots. A scenario that comes with a table opens on its tab. */
export function useLabData() {
  const player = usePlayer();
  const panel = useOpenPanel();
  useMeasured(deskOf(player).numbersOf);
  useSignalEffect(() => {
    player.doc.generation.value;
    untracked(() => {
      if (player.view.get(DATA) && panel.value !== "editor") panel.value = "data";
    });
  });
}

export function useTableOpener(): (file: File) => void {
  const player = usePlayer();
  const panel = useOpenPanel();
  return (file) => {
    deskOf(player).dropped.value = file;
    panel.value = "data";
    requestAnimationFrame(() => document.getElementById("tab-data")?.scrollIntoView({ block: "nearest" }));
  };
}
