import { usePlayer } from "../context.tsx";

/** A function that holds playback until the pointer lets go, wherever that is. */
export function useScrub(): () => void {
  const { clock } = usePlayer();
  return () => {
    if (!clock.playing.peek()) return;
    clock.pause();
    const listening = new AbortController();
    const resume = () => {
      listening.abort();
      if (clock.time.peek() < clock.end.peek()) clock.play();
    };
    for (const type of ["pointerup", "pointercancel"])
      addEventListener(type, resume, { signal: listening.signal });
  };
}
