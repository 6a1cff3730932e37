import "./stage-input.css";
import { useSignalEffect } from "@preact/signals";
import { useId, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import type { Player } from "../../store/player.ts";
import { usePlayer } from "../context.tsx";
import { createGrip, drawnBody, type Grip } from "./grip.ts";
import { stageAction } from "./key-input.ts";
import { PointerInput } from "./pointer-input.ts";

function keyHelp(player: Player, grip: Grip, gestures: boolean): string {
  const spatial = player.picture.scene.value?.dimensions === 3;
  const body = grip.body.value;
  const turns = body !== null && drawnBody(player, body)?.handle ? " · Q and E turn it" : "";
  if (body !== null) return `Arrows move ${body}${turns} · Enter takes the next body · Escape lets go`;
  const camera = gestures ? ` · arrows ${spatial ? "orbit" : "pan"} · + and − zoom` : "";
  return `Space plays · Enter takes a body${camera}`;
}

/**
 * Pointer and keyboard input, as a child of `StageView`. Without `gestures` the camera stays put, and
 * the wheel, the arrows and every touch that misses a body are left to scroll the page.
 */
export function StageInput({ gestures = true }: { gestures?: boolean }) {
  const player = usePlayer();
  const surface = useRef<HTMLDivElement>(null);
  const grip = useMemo(() => createGrip(player), [player]);
  const helpId = useId();
  const letGo = () => {
    grip.release();
    grip.chosen.value = null;
  };

  useLayoutEffect(() => {
    if (surface.current) return new PointerInput(surface.current, player, grip, gestures).listen();
    return undefined;
  }, [player, grip, gestures]);

  // Another scenario has other bodies.
  useSignalEffect(() => {
    player.doc.generation.value;
    return letGo;
  });

  useSignalEffect(() => {
    const { clock, picture } = player;
    const handle = clock.playing.value ? undefined : (grip.chosen.value ?? undefined);
    const extras = picture.extras.peek();
    if (handle !== extras.handle) picture.extras.value = { ...extras, handle };
  });

  return (
    <>
      <div
        ref={surface}
        class="stage-input"
        data-gestures={gestures}
        role="application"
        aria-label="Stage"
        aria-describedby={helpId}
        // biome-ignore lint/a11y/noNoninteractiveTabindex: an application takes keys
        tabIndex={0}
        onBlur={letGo}
        onKeyDown={(event) => {
          const action = stageAction(event, player, grip, gestures);
          if (action) event.preventDefault();
          action?.();
        }}
      />
      <p class="stage-help" id={helpId} aria-live="polite" data-urgent={grip.refused.value}>
        {grip.refused.value ? `No start puts ${grip.body.value} there.` : keyHelp(player, grip, gestures)}
      </p>
    </>
  );
}
