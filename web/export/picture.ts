import { fileName } from "../ui/hand-over.tsx";
import { encodeImage } from "./canvas.ts";
import type { Size } from "./size.ts";
import { computeForDrawing, drawFrame, lastToEnd, notesOn, requireReached, type Take } from "./take.ts";
import type { Exported, Task } from "./task.ts";

export async function exportPicture(take: Take, t: number, size: Size, task: Task): Promise<Exported> {
  await computeForDrawing(take, t, task);
  requireReached(lastToEnd(take), t);
  await task.report("Drawing", 0);
  const png = await encodeImage(drawFrame(take, t, size), "image/png");
  const file = new File([png], fileName(take.title, "png"), { type: png.type });
  return { file, notes: notesOn(take.motion, t, lastToEnd(take)) };
}
