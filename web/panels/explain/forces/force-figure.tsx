import type { Arrow } from "../../../../src/package/stage-types.ts";
import { usePlayer } from "../../../player/context.tsx";
import { colorOf } from "../../../store/appearance.ts";
import { CAMERA } from "../../../store/picture.ts";
import { cornersOf, type Sizes, sizeOf } from "./body-state.ts";

type Spot = [number, number];

const WIDTH = 460;
const HEIGHT = 224;
const BODY: Spot = [135, 104];
const SUM: Spot = [360, 104];
const LONGEST = 82;
const WIDEST = 170;
/** An arrow that doubles back is drawn this far beside the last. */
const LANE = 10;
const LINE_HEIGHT = 14;
const LETTER_WIDTH = 6.4;

const plus = ([x, y]: Spot, [dx, dy]: Spot, factor = 1): Spot => [x + factor * dx, y + factor * dy];
const unit = ([x, y]: Spot): Spot => [x / (Math.hypot(x, y) || 1), y / (Math.hypot(x, y) || 1)];
const leftOf = ([x, y]: Spot): Spot => [y, -x];

function Dart({ from, span, color, width = 2.6 }: { from: Spot; span: Spot; color: string; width?: number }) {
  const length = Math.hypot(...span);
  if (!(length > 0.5)) return null;
  const head = Math.min(length, 7 + 1.3 * width);
  const [way, tip] = [unit(span), plus(from, span)];
  const neck = plus(tip, way, -head);
  const side = (at: Spot, half: number) => plus(at, leftOf(way), half);
  const [shaft, barb] = [Math.min(width / 2, head / 4), head / 4 + Math.min(width, head / 2) * 0.6];
  const outline = [side(from, shaft), side(neck, shaft), side(neck, barb), tip];
  outline.push(side(neck, -barb), side(neck, -shaft), side(from, -shaft));
  return <polygon points={outline.join(" ")} fill={color} />;
}

/** Beyond each tip, inside the left half, and moved on where another label is. */
function placeLabels(labels: string[], spans: Spot[]): Spot[] {
  const placed: { at: Spot; half: number }[] = [];
  for (const [i, span] of spans.entries()) {
    const half = Math.min(BODY[0], ((labels[i]?.length ?? 0) * LETTER_WIDTH) / 2);
    const [dx, dy] = unit(span);
    const tip = plus(BODY, [dx, dy], Math.max(Math.hypot(...span), 8) + 4);
    const x = Math.min(Math.max(tip[0] + dx * half, half + 2), 2 * BODY[0] + 20 - half);
    const pushedBack = Math.abs(x - tip[0] - dx * half) > 4;
    let y = tip[1] + (pushedBack ? (dy > 0 ? 11 : -11) : dy * 8);
    const clashes = ({ at, half: other }: { at: Spot; half: number }) =>
      Math.abs(at[0] - x) < half + other && Math.abs(at[1] - y) < LINE_HEIGHT;
    while (placed.some(clashes)) y += dy > 0 ? 2 : -2;
    placed.push({ at: [x, y], half });
  }
  return placed.map(({ at }) => at);
}

function tailsOf(spans: Spot[]): Spot[] {
  let shift: Spot = [0, 0];
  return spans.map((span, i) => {
    const [way, last] = [unit(span), unit(spans[i - 1] ?? span)];
    if (way[0] * last[0] + way[1] * last[1] < -0.995) {
      const side = leftOf(way);
      shift = plus(shift, side, side[0] + side[1] > 0 ? LANE : -LANE);
    }
    return plus((cornersOf(spans)[i] ?? [0, 0]) as Spot, shift);
  });
}

interface ForceFigureProps {
  body: string;
  arrows: Arrow[];
  ma: number[];
  sizes: Sizes;
}

/** The forces from the body, and beside them the same forces tip to tail. In space they are seen as on the stage. */
export function ForceFigure({ body, arrows, ma, sizes }: ForceFigureProps) {
  const { appearance, picture, view } = usePlayer();
  view.get(CAMERA);
  const palette = appearance.palette.value;
  const seen = ma.length === 3 ? picture.stage.value?.dragTarget(body, 0, 0)?.rows : undefined;
  const right = seen?.[0]?.direction ?? [1, 0, 0];
  const up = seen?.[1]?.direction ?? (ma.length === 3 ? [0, 0, 1] : [0, 1, 0]);
  const scale = Math.min(LONGEST / sizes.largest, WIDEST / sizes.width);
  const along = (axis: number[], vector: number[]) =>
    vector.reduce((sum, part, i) => sum + part * (axis[i] ?? 0), 0) * scale || 0;
  const spanOf = (vector: number[]): Spot => [along(right, vector), -along(up, vector)];

  const acting = arrows.filter(({ vector }) => sizeOf(vector));
  const spans = acting.map(({ vector }) => spanOf(vector));
  const labels = placeLabels(
    acting.map(({ label }) => label),
    spans,
  );
  const corners = [[0, 0], ...cornersOf(spans).slice(1)];
  const middle = (axis: number) => {
    const parts = corners.map((corner) => corner[axis] ?? 0);
    return (Math.min(...parts) + Math.max(...parts)) / 2;
  };
  const origin = plus(SUM, [middle(0), middle(1)], -1);
  const tails = tailsOf(spans);
  const total = spanOf(ma);
  const outward = leftOf(unit(total));
  const away = outward[0] * middle(0) + outward[1] * middle(1) + (outward[0] + outward[1]) / 2 > 0 ? -1 : 1;
  const [x, y] = plus(plus(origin, total, 0.5), outward, 22 * away);

  return (
    <svg
      class="force-figure"
      viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
      role="img"
      aria-label={`The forces on ${body}, and their sum, m a. The table has their values.`}
    >
      <Dart from={origin} span={total} color="var(--line-strong)" width={8} />
      {acting.map(({ color }, i) => (
        <g key={i}>
          <Dart from={BODY} span={spans[i] ?? [0, 0]} color={colorOf(palette, color)} />
          <Dart
            from={plus(origin, tails[i] ?? [0, 0])}
            span={spans[i] ?? [0, 0]}
            color={colorOf(palette, color)}
          />
        </g>
      ))}
      <circle cx={BODY[0]} cy={BODY[1]} r={5} />
      <circle cx={origin[0]} cy={origin[1]} r={2.5} />
      {acting.map(({ label }, i) => (
        <text key={i} x={labels[i]?.[0]} y={labels[i]?.[1]}>
          {label}
        </text>
      ))}
      {Math.hypot(...total) > 1 && (
        <text class="force-sum" x={x} y={y}>
          ma
        </text>
      )}
      <text class="force-caption" x={BODY[0]} y={HEIGHT - 7}>
        On the body
      </text>
      <text class="force-caption" x={SUM[0]} y={HEIGHT - 7}>
        Tip to tail
      </text>
    </svg>
  );
}
