import { fileName } from "../ui/hand-over.tsx";
import type { Encode, Film } from "./encoders/film.ts";
import type { Size } from "./size.ts";
import { computeForDrawing, drawFrame, lastToEnd, notesOn, requireReached, type Take } from "./take.ts";
import type { Exported, Task } from "./task.ts";
import type { Times } from "./times.ts";

export interface AnimationFormat {
  name: string;
  maxFps: number;
  /** Video keeps its colours in blocks of two by two pixels. */
  evenSides?: boolean;
  load(): Promise<{ default: Encode }>;
}

export const ANIMATION_FORMATS = {
  video: { name: "MP4 video", maxFps: 60, evenSides: true, load: () => import("./encoders/video.ts") },
  // Viewers slow down a GIF whose frames last less than two hundredths of a second.
  gif: { name: "GIF", maxFps: 50, load: () => import("./encoders/gif.ts") },
  webp: { name: "Animated WebP", maxFps: 60, load: () => import("./encoders/webp.ts") },
  zip: { name: "Zip of PNG frames", maxFps: 240, load: () => import("./encoders/zip.ts") },
} satisfies Record<string, AnimationFormat>;

export interface AnimationPlan {
  format: AnimationFormat;
  size: Size;
  fps: number;
  times: Times;
}

export async function exportAnimation(take: Take, plan: AnimationPlan, task: Task): Promise<Exported> {
  const { format, size, fps, times } = plan;
  const { default: encode } = await format.load().catch(() => {
    throw new Error("The encoder could not be fetched. Check your connection, and reload.");
  });
  const last = times.at(times.count - 1);
  await computeForDrawing(take, last, task);
  const longest = lastToEnd(take);
  requireReached(longest, times.at(0));
  let count = times.count;
  while (times.at(count - 1) > longest.reached) count--;

  const film: Film = {
    ...size,
    fps,
    count,
    palette: take.graphics.palette(take.options.theme ?? "light"),
    async peek(index) {
      await task.report("Choosing colours", 0);
      return drawFrame(take, times.at(index), size);
    },
    async *frames() {
      for (let index = 0; index < count; index++) {
        await task.report(`Frame ${index + 1} of ${count}`, index / count);
        yield { index, image: drawFrame(take, times.at(index), size) };
      }
    },
  };
  const { parts, type, extension, notes = [] } = await encode(film);
  const file = new File(parts, fileName(take.title, extension), { type });
  return { file, notes: [...notes, ...notesOn(take.motion, last, longest)] };
}
