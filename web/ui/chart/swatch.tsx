import type { Look } from "./figure.ts";

/** A series' look, for a legend. */
export function Swatch({ color, dash = [], points, faint }: Look) {
  return (
    <svg
      class="swatch"
      viewBox="0 0 16 6"
      width="16"
      height="6"
      aria-hidden="true"
      opacity={faint ? 0.65 : 1}
      style={{ flex: "none" }}
    >
      {points ? (
        <circle cx="8" cy="3" r="2.5" fill={color} />
      ) : (
        <path d="M0 3h16" stroke={color} stroke-width="2" stroke-dasharray={dash.join(" ")} />
      )}
    </svg>
  );
}
