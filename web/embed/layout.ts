import type { Size } from "../ui/use-size.ts";

export type Pane = "values" | "plots";

/** Where a pane is: beside the stage, beside it under the other pane, below it, or in its place. */
export type Place = "side" | "corner" | "below" | "over";

/** In CSS pixels. */
const ROOM = { side: 440, sideAndBelow: { width: 620, height: 420 }, below: 340, twoBelow: 560 };

export interface Layout {
  places: Record<Pane, Place>;
  /** Whether the panes take turns. */
  cramped: boolean;
  /** Whether, when they do, one is open at the start. */
  startsOpen: boolean;
}

/** `taken` is the height of what stands under the panes, such as answers. */
export function layoutFor(size: Size, taken: number, panes: Pane[]): Layout {
  const [width, height] = [size.width, size.height - taken];
  const roomy = (values: Place, plots: Place) => ({
    places: { values, plots },
    cramped: false,
    startsOpen: true,
  });
  const { sideAndBelow } = ROOM;
  if (width >= sideAndBelow.width && height >= sideAndBelow.height) {
    // A plot and answers together would leave the stage a strip.
    if (taken > 0 && panes.length === 2 && height < ROOM.twoBelow) return roomy("side", "corner");
    return roomy("side", panes.includes("values") || width < 1.3 * height ? "below" : "side");
  }
  if (height >= ROOM.twoBelow) return roomy("below", "below");
  const place = width >= ROOM.side && width > height ? "side" : "below";
  return {
    places: { values: place, plots: height >= ROOM.below ? "below" : place === "side" ? "side" : "over" },
    cramped: true,
    startsOpen: place === "side" || height >= ROOM.below,
  };
}
