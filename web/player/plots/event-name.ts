import type { MotionEvent } from "../../../src/package/types.ts";

export const eventName = ({ kind, name }: MotionEvent) => (kind === "crossing" ? name : `${name} ${kind}`);
