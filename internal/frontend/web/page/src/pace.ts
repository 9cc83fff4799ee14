export function sleep(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/** Waits until the browser next paints, which it does not while the tab is hidden. */
export function nextPaint(): Promise<number> {
  return new Promise(requestAnimationFrame);
}

/** Calls read over and over until the signal aborts, some milliseconds apart. It ignores failures. */
export async function repeat(signal: AbortSignal, intervalMS: number, read: () => Promise<unknown>) {
  while (!signal.aborted) {
    await read().catch(() => {});
    await sleep(intervalMS);
    await nextPaint();
  }
}
