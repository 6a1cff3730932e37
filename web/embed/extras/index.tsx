// What only some scenarios need of the compact player: see `needsExtras`. It is a script of its own, which shares
// the player's modules, so its parts import and use the store like any other component.

import { usePlayer } from "../../player/context.tsx";
import { useMeasured } from "../../player/measured/points.ts";

/** Stands between the stage and the controls. */
export function Extras() {
  const { doc } = usePlayer();
  useMeasured();
  return <div class="embed-extras" key={doc.generation.value} />;
}
