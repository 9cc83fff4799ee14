import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Game } from "./game";
import type { Error as Failure } from "./methods";
import { nextPaint, restAfter, sleep } from "./pace";
import { call, failureOf, type Method, type Params, type Result } from "./server";

/** A command can change a paused game without a tick, so even that is read again after this long. */
const idleMS = 2000;

/** Has neither field until the first answer has come. */
export interface Reading<T> {
  result?: T;
  failure?: Failure;
}

/** Calls a method, and again whenever the game has moved on. While the game runs, it does so at an interval. */
export function useReading<M extends Method>(
  game: Game,
  method: M,
  params: Params<M> | (() => Params<M>),
  intervalMS = 200,
): Reading<Result<M>> {
  const reading = useSignal<Reading<Result<M>>>({});

  async function follow(signal: AbortSignal) {
    while (!signal.aborted) {
      const moment = game.moment.peek();
      const start = performance.now();
      try {
        const result = await call(method, typeof params === "function" ? params() : params, { signal });
        reading.value = { result };
      } catch (error) {
        if (!signal.aborted) {
          reading.value = { failure: failureOf(error) };
        }
      }
      await sleep(Math.max(game.phase.peek() === "running" ? intervalMS : 0, restAfter(start)));
      await awaitOtherMoment(game, moment);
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

async function awaitOtherMoment(game: Game, moment: string) {
  let unsubscribe = () => {};
  const hasChanged = new Promise<void>((resolve) => {
    unsubscribe = game.moment.subscribe((now) => now !== moment && resolve());
  });
  await Promise.race([hasChanged, sleep(idleMS)]);
  unsubscribe();
}
