import { useSignal } from "@preact/signals";
import type { Box, PictureChange } from "../methods";

interface Props {
  change: PictureChange;
  /** The two pictures, as PNGs in base64. They are absent if they are the same. */
  before?: string;
  after?: string;
}

/** How a tick's picture differs after a reload. */
export function PictureChanges({ change: { pixels, box, inexact }, before, after }: Props) {
  const count = pixels === 1 ? "1 pixel" : `${pixels} pixels`;
  return (
    <>
      <p class="faint">
        {pixels ? `The picture differs in ${count}.` : "The picture is the same."}
        {inexact && " It builds on earlier frames, and only the latest were rendered."}
      </p>
      {before && after && (
        <div class="pair">
          <Boxed png={before} caption="Before" box={box} />
          <Boxed png={after} caption="After" box={box} />
        </div>
      )}
    </>
  );
}

/** A small picture, with an outline around a part of it. */
function Boxed({ png, caption, box }: { png: string; caption: string; box: Box }) {
  const size = useSignal("0 0 1 1");
  return (
    <figure>
      <div>
        <img
          src={`data:image/png;base64,${png}`}
          alt={`${caption} the save`}
          onLoad={({ currentTarget: { naturalWidth, naturalHeight } }) => {
            size.value = `0 0 ${naturalWidth} ${naturalHeight}`;
          }}
        />
        <svg viewBox={size.value} aria-hidden="true">
          <rect x={box.x} y={box.y} width={box.width} height={box.height} />
        </svg>
      </div>
      <figcaption class="faint">{caption}</figcaption>
    </figure>
  );
}
