import "./stage-tools.css";
import { useSignal } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { SceneDescription, Toggles } from "../../../src/package/stage-types.ts";
import { CAMERA, SHOW } from "../../store/picture.ts";
import { Button } from "../../ui/button.tsx";
import { Icon } from "../../ui/icon.tsx";
import { usePlayer } from "../context.tsx";
import { changeCamera, resetCamera, ZOOM_STEP, zoomed } from "./camera.ts";
import { FramePicker } from "./frame-picker.tsx";
import { KeepButton } from "./stage-key.tsx";
import { useDismiss } from "./use-dismiss.ts";

const LENS = "M10.5 4.5a6 6 0 1 0 0 12 6 6 0 0 0 0-12M15 15l4.5 4.5M8 10.5h5";
const FIT = "M4.5 9V4.5H9M15 4.5h4.5V9M19.5 15v4.5H15M9 19.5H4.5V15";
const LAYERS = "M12 4.5 3.5 9.5l8.5 5 8.5-5zM3.5 14.5l8.5 5 8.5-5";
const TOGGLES: Record<keyof Toggles, { label: string; standard: boolean }> = {
  trails: { label: "Trails", standard: true },
  velocities: { label: "Velocities", standard: false },
  forces: { label: "Constraint forces", standard: false },
  frames: { label: "Frames", standard: false },
  labels: { label: "Labels", standard: true },
  scale: { label: "Scale bar", standard: false },
};

function Toggle({ name }: { name: keyof Toggles }) {
  const { view } = usePlayer();
  const { label, standard } = TOGGLES[name];
  const { [name]: shown = standard, ...others } = view.get(SHOW);
  function flip() {
    const show = shown === standard ? { ...others, [name]: !shown } : others;
    view.set(SHOW, Object.keys(show).length > 0 ? show : undefined);
  }
  return (
    <label>
      <input type="checkbox" checked={shown} onChange={flip} />
      {label}
    </label>
  );
}

function FollowPicker({ scene }: { scene: SceneDescription }) {
  const { view } = usePlayer();
  const { follow: followed = scene.follow } = view.get(CAMERA);
  function choose(follow: string | null) {
    changeCamera(view, ({ follow: _, pan: __, ...kept }) =>
      follow === scene.follow ? kept : { ...kept, follow },
    );
  }
  return (
    <label class="stage-follow">
      <span>Follow</span>
      <select value={followed ?? ""} onChange={(event) => choose(event.currentTarget.value || null)}>
        <option value="">Nothing</option>
        {scene.bodies.map(({ name }) => (
          <option key={name} value={name}>
            {name}
          </option>
        ))}
      </select>
    </label>
  );
}

function ShowMenu() {
  const scene = usePlayer().picture.scene.value;
  const menu = useRef<HTMLDetailsElement>(null);
  const open = useSignal(false);
  useDismiss(menu);
  return (
    <details
      class="stage-menu"
      ref={menu}
      onToggle={(event) => {
        open.value = event.currentTarget.open;
      }}
    >
      <summary class="button button-quiet button-icon" aria-label="Show and follow" title="Show and follow">
        <Icon path={LAYERS} />
      </summary>
      <div class="card">
        {scene?.toggles.map((name) => (
          <Toggle key={name} name={name} />
        ))}
        {scene && scene.bodies.length > 0 && <FollowPicker scene={scene} />}
        {open.value && <FramePicker />}
      </div>
    </details>
  );
}

/** The camera's buttons, and a menu of what the stage shows. */
export function StageTools() {
  const { view } = usePlayer();
  const { zoom, pan, orbit } = view.get(CAMERA);
  const zoomBy = (factor: number) => () => changeCamera(view, (camera) => zoomed(camera, factor), "zoom");
  return (
    <fieldset class="stage-tools" aria-label="View">
      <KeepButton />
      <Button kind="quiet" label="Zoom out" icon={LENS} onClick={zoomBy(1 / ZOOM_STEP)} />
      <Button kind="quiet" label="Zoom in" icon={`${LENS}M10.5 8v5`} onClick={zoomBy(ZOOM_STEP)} />
      <Button
        kind="quiet"
        label="Reset the view"
        icon={FIT}
        unavailable={!(zoom || pan || orbit)}
        onClick={() => resetCamera(view)}
      />
      <ShowMenu />
    </fieldset>
  );
}
