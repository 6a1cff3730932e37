import type { Signal } from "@preact/signals";

/** A black screen. A click on it leaves the focus where it was. */
export function Blank({ blank }: { blank: Signal<boolean> }) {
  return (
    <div role="status">
      {blank.value && (
        <button
          type="button"
          class="present-blank"
          onMouseDown={(event) => event.preventDefault()}
          onClick={() => {
            blank.value = false;
          }}
        >
          <span class="visually-hidden">The screen is blank. Any key brings it back.</span>
        </button>
      )}
    </div>
  );
}
