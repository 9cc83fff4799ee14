import { useSignal } from "@preact/signals";
import type { Outcome } from "../methods";

function sourceOf(png: string): string {
  return `data:image/png;base64,${png}`;
}

/** The screen at a failure. For a golden, a slider wipes between what was expected and what was drawn. */
export function TestPictures({ outcome: { actual, expected, diff } }: { outcome: Outcome }) {
  const percent = useSignal(50);
  if (!actual) {
    return null;
  }
  return (
    <div class="pictures">
      <figure>
        <div class="wipe">
          <img src={sourceOf(actual)} alt="What the game drew" />
          {expected && (
            <img
              src={sourceOf(expected)}
              alt="The golden"
              style={{ clipPath: `inset(0 ${100 - percent.value}% 0 0)` }}
            />
          )}
          {expected && <span class="playhead" style={{ left: `${percent.value}%` }} />}
        </div>
        {expected && (
          <figcaption class="row">
            Golden
            <input
              type="range"
              aria-label="How much of the golden to show"
              value={percent.value}
              onInput={(event) => {
                percent.value = event.currentTarget.valueAsNumber;
              }}
            />
            Now
          </figcaption>
        )}
      </figure>
      {diff && (
        <figure>
          <img src={sourceOf(diff)} alt="The pixels that differ" />
          <figcaption>Difference</figcaption>
        </figure>
      )}
    </div>
  );
}
