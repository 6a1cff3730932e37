import { useLayoutEffect, useState } from "preact/hooks";
import { usePlayer } from "../player/context.tsx";
import { usePresenting } from "./entry.tsx";

/** In CSS pixels: the window that Present would fill with type of the usual size. A larger one is magnified. */
const SLIDE = { width: 800, height: 570 };

/** The stage is what the back row must see, and has room for more than the plots. */
const STAGE_BOOST = 1.25;

const magnificationNow = () => Math.max(1, Math.min(innerWidth / SLIDE.width, innerHeight / SLIDE.height));

/** Enlarges the page's type and the stage's lines to suit the window, and returns the factor. */
export function useMagnification(): number {
  const { picture } = usePlayer();
  const [magnify, setMagnify] = useState(magnificationNow);

  useLayoutEffect(() => {
    const measure = () => setMagnify(magnificationNow());
    addEventListener("resize", measure);
    return () => removeEventListener("resize", measure);
  }, []);

  useLayoutEffect(() => {
    const { style } = document.documentElement;
    style.setProperty("--magnify", String(magnify));
    picture.setExtras({ magnify: STAGE_BOOST * magnify });
    return () => {
      style.removeProperty("--magnify");
      picture.setExtras({ magnify: undefined });
    };
  }, [picture, magnify]);

  return magnify;
}

/** Present and full screen end together. In full screen the browser keeps Escape to itself. */
export function useFullScreenExit() {
  const presenting = usePresenting();
  useLayoutEffect(() => {
    function onChange() {
      if (!document.fullscreenElement) presenting.value = false;
    }
    document.addEventListener("fullscreenchange", onChange);
    return () => {
      document.removeEventListener("fullscreenchange", onChange);
      if (document.fullscreenElement) document.exitFullscreen();
    };
  }, [presenting]);
}
