import type { Player } from "../../store/player.ts";
import { changeCamera, orbited, panned, resetCamera, type Shift, ZOOM_STEP, zoomed } from "./camera.ts";
import { drawnBody, type Grip } from "./grip.ts";

/** A body's step in CSS pixels, and the camera's in shorter sides. */
const BODY_STEP = { plain: 12, fine: 2 };
const CAMERA_STEP = 0.04;
const TURN_STEP = { plain: Math.PI / 36, fine: Math.PI / 180 };
/** Anticlockwise is positive. */
const TURNS: Record<string, number> = { q: 1, e: -1 };
const ARROWS: Record<string, Shift> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};

type Action = (() => void) | undefined;

function takeNextBody({ picture }: Player, grip: Grip) {
  const names = picture.scene.peek()?.bodies.map(({ name }) => name) ?? [];
  const held = grip.body.peek();
  const next = names[held === null ? 0 : names.indexOf(held) + 1];
  if (next === undefined) grip.release();
  else grip.take(next);
}

function heldBodyAction({ key, shiftKey }: KeyboardEvent, player: Player, grip: Grip): Action {
  if (grip.body.peek() === null) return undefined;
  if (key === "Escape") return grip.release;
  const body = drawnBody(player, grip.body.peek());
  const size = shiftKey ? "fine" : "plain";
  const turn = TURNS[key.toLowerCase()];
  if (turn && body?.handle) {
    const [right, down] = [body.handle.x - body.x, body.handle.y - body.y];
    const [cos, sin] = [Math.cos(TURN_STEP[size]), turn * Math.sin(TURN_STEP[size])];
    return () => grip.turnTo(cos * right + sin * down, cos * down - sin * right);
  }
  const arrow = ARROWS[key];
  if (!arrow) return undefined;
  return () => body && grip.moveTo(body.x + BODY_STEP[size] * arrow[0], body.y - BODY_STEP[size] * arrow[1]);
}

function playbackAction({ key }: KeyboardEvent, { clock }: Player, grip: Grip): Action {
  const actions: Record<string, Action> = {
    " ": clock.playing.peek() ? clock.pause : clock.play,
    ",": () => clock.step(-1),
    ".": () => clock.step(1),
    Home: clock.reset,
  };
  const action = actions[key];
  if (!action) return undefined;
  return () => {
    grip.release();
    action();
  };
}

function cameraAction({ key, shiftKey }: KeyboardEvent, { view, picture }: Player): Action {
  if (key === "0") return () => resetCamera(view);
  const factor = { "+": ZOOM_STEP, "=": ZOOM_STEP, "-": 1 / ZOOM_STEP }[key];
  if (factor) return () => changeCamera(view, (camera) => zoomed(camera, factor), "camera keys");
  const arrow = ARROWS[key];
  if (!arrow) return undefined;
  const move = picture.scene.peek()?.dimensions === 3 && !shiftKey ? orbited : panned;
  const shift: Shift = [CAMERA_STEP * arrow[0], CAMERA_STEP * arrow[1]];
  return () => changeCamera(view, (camera) => move(camera, shift), "camera keys");
}

/** What a key does while the stage has the focus, if anything. */
export function stageAction(event: KeyboardEvent, player: Player, grip: Grip, gestures: boolean): Action {
  if (event.ctrlKey || event.metaKey || event.altKey) return undefined;
  if (event.key === "Enter") return () => takeNextBody(player, grip);
  return (
    heldBodyAction(event, player, grip) ??
    playbackAction(event, player, grip) ??
    (gestures ? cameraAction(event, player) : undefined)
  );
}
