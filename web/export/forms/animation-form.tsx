import { usePlayer } from "../../player/context.tsx";
import { formatNumber } from "../../ui/numbers.ts";
import {
  ANIMATION_FORMATS,
  type AnimationFormat,
  type AnimationPlan,
  exportAnimation,
} from "../animation.ts";
import { withTake } from "../take.ts";
import { frameTimes } from "../times.ts";
import { ExportForm } from "./export-form.tsx";
import {
  Choice,
  FieldError,
  NumberBox,
  planOf,
  positiveOf,
  sizeOf,
  spanOf,
  useFields,
  wholeOf,
} from "./fields.tsx";
import { StagePreview } from "./stage-preview.tsx";

const MAX_FRAMES = 10_000;
const MAX_SIDE = 4096;

function useAnimationFields() {
  const { clock } = usePlayer();
  const field = useFields("animation");
  const format = field("Format", "video");
  const isVideo = format.text === "video";
  return {
    format,
    fps: field("Frames a second", isVideo ? 30 : 25),
    width: field("Width", isVideo ? 1280 : 640),
    height: field("Height", isVideo ? 720 : 360),
    from: field("Start time", clock.shown.value.from),
    to: field("End time", clock.shown.value.to),
    speed: field("Speed", clock.speed.value),
  };
}

function readPlan(fields: ReturnType<typeof useAnimationFields>): AnimationPlan {
  const format: AnimationFormat = ANIMATION_FORMATS[fields.format.text as keyof typeof ANIMATION_FORMATS];
  const fps = wholeOf(fields.fps, 1, format.maxFps);
  const size = sizeOf(fields.width, fields.height, 16, MAX_SIDE);
  const odd = (["width", "height"] as const).find((side) => size[side] % 2 === 1);
  if (odd && format.evenSides) throw new FieldError(fields[odd], "a video needs an even number");
  const times = frameTimes(spanOf(fields.from, fields.to), positiveOf(fields.speed) / fps);
  if (times.count <= MAX_FRAMES) return { format, size, fps, times };
  const limit = MAX_FRAMES.toLocaleString("en");
  throw new FieldError(fields.to, `that is over ${limit} frames. End earlier, or raise the speed`);
}

export function AnimationForm() {
  const player = usePlayer();
  const fields = useAnimationFields();
  const plan = planOf(() => readPlan(fields));
  return (
    <ExportForm
      plan={plan}
      summary={({ times: { count }, fps }) =>
        `${count} ${count === 1 ? "frame" : "frames"}, ${formatNumber(count / fps)} s long.`
      }
      make={(plan, task) => withTake(player, (take) => exportAnimation(take, plan, task))}
      preview={
        plan instanceof Error ? (
          <span />
        ) : (
          <StagePreview size={plan.size} t={plan.times.at(plan.times.count >> 1)} />
        )
      }
    >
      <Choice
        field={fields.format}
        choices={Object.entries(ANIMATION_FORMATS).map(([key, { name }]) => [key, name])}
      />
      <NumberBox field={fields.fps} plan={plan} />
      <NumberBox field={fields.width} plan={plan} unit="px" />
      <NumberBox field={fields.height} plan={plan} unit="px" />
      <NumberBox field={fields.from} plan={plan} />
      <NumberBox field={fields.to} plan={plan} />
      <NumberBox field={fields.speed} plan={plan} unit="× real time" />
    </ExportForm>
  );
}
