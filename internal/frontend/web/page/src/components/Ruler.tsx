/** A ruler has at most this many labels. */
const maxLabels = 12;

/** Labels the round ticks of a run that ends at some tick. */
export function Ruler({ last }: { last: number }) {
  const step = stepFor(last);
  const ticks = Array.from({ length: Math.floor(last / step) }, (_, i) => (i + 1) * step);
  return (
    <div class="ruler" aria-hidden="true">
      {ticks.map((tick) => (
        <span key={tick} style={{ left: `${(100 * (tick - 1)) / Math.max(last - 1, 1)}%` }}>
          {tick}
        </span>
      ))}
    </div>
  );
}

/** Returns 1, 2 or 5 times a power of ten. */
function stepFor(last: number): number {
  const least = Math.max(last / maxLabels, 1);
  const power = 10 ** Math.floor(Math.log10(least));
  return power * ([1, 2, 5].find((factor) => factor * power >= least) ?? 10);
}
