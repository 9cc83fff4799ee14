import { type ReadonlySignal, useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Game } from "./game";
import type { Error as Failure } from "./methods";
import { nextPaint, sleep } from "./pace";
import { call, failureOf, type Method, type Params, type Result } from "./server";

/** A read costs the game time, so it is then left alone for this many times as long as the read took. */
const restFactor = 4;
/** A command can change a paused game without a tick, so even that is read again after this long. */
const idleMS = 2000;

/** Has neither field until the first answer has come. */
export interface Reading<T> {
  result?: T;
  failure?: Failure;
}

interface Pace {
  /** The least time between two reads while the game runs. */
  intervalMS?: number;
  /** What changes when the result may have. */
  moment?: ReadonlySignal<string>;
}

/** Calls a method, and again whenever the game has moved on. */
export function useReading<M extends Method>(
  game: Game,
  method: M,
  params: Params<M> | (() => Params<M>),
  { intervalMS = 200, moment = game.moment }: Pace = {},
): Reading<Result<M>> {
  const reading = useSignal<Reading<Result<M>>>({});

  async function follow(signal: AbortSignal) {
    while (!signal.aborted) {
      const readAt = moment.peek();
      const jump = game.jump.peek();
      const start = performance.now();
      try {
        const result = await call(method, typeof params === "function" ? params() : params, { signal });
        reading.value = { result };
      } catch (error) {
        if (!signal.aborted) {
          reading.value = { failure: failureOf(error) };
        }
      }
      const restMS = restFactor * (performance.now() - start);
      await awaitChange(game.jump, jump, Math.max(restMS, game.phase.peek() === "running" ? intervalMS : 0));
      await awaitChange(moment, readAt, idleMS);
      await nextPaint();
    }
  }

  useEffect(() => {
    const shown = new AbortController();
    void follow(shown.signal);
    return () => shown.abort();
  }, [game, method, JSON.stringify(params)]);
  return reading.value;
}

/** Waits until a signal is other than it was, or for some milliseconds. */
async function awaitChange(moment: ReadonlySignal<string>, from: string, limitMS: number) {
  let unsubscribe = () => {};
  const hasChanged = new Promise<void>((resolve) => {
    unsubscribe = moment.subscribe((now) => now !== from && resolve());
  });
  await Promise.race([hasChanged, sleep(limitMS)]);
  unsubscribe();
}
