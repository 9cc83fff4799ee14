export interface Sample {
  tick: number;
  value: number;
}

/** A line through some samples, stretched from the first tick to the last and from low to high. */
export function Chart({ samples, low, high }: { samples: Sample[]; low: number; high: number }) {
  const first = samples[0]?.tick ?? 0;
  const ticks = (samples.at(-1)?.tick ?? 0) - first || 1;
  const heightOf = (value: number) => (high > low ? (high - value) / (high - low) : 0.5);
  const points = samples.map(({ tick, value }) => `${(tick - first) / ticks},${heightOf(value)}`);
  return (
    <svg class="chart" viewBox="0 0 1 1" preserveAspectRatio="none" aria-hidden="true">
      <polyline points={points.join(" ")} />
    </svg>
  );
}
