// How often the page asks. Every read costs the game some time, so a slow one is made less often.

/** After a read, the game is left alone for this many times as long as the read took. */
const restFactor = 4;

export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Waits until the browser next paints, which it does not while the tab is hidden. */
export function nextPaint(): Promise<number> {
  return new Promise(requestAnimationFrame);
}

/** Returns how long to leave the game alone after a read that began at a time. */
export function restAfter(start: number): number {
  return restFactor * (performance.now() - start);
}

/** Calls read over and over until the signal aborts, at least some milliseconds apart. It ignores failures. */
export async function repeat(signal: AbortSignal, intervalMS: number, read: () => Promise<unknown>) {
  while (!signal.aborted) {
    const start = performance.now();
    await read().catch(() => {});
    await sleep(Math.max(intervalMS, restAfter(start)));
    await nextPaint();
  }
}
