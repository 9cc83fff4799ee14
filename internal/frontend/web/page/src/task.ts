import { useSignal } from "@preact/signals";
import { useEffect, useRef } from "preact/hooks";
import type { Error as Failure } from "./methods";
import { type CallOptions, failureOf } from "./server";

/** Slow work that a component starts, and shows the progress and the outcome of. */
export interface Task<T> {
  /** Says how far the work has got. It is empty unless that is under way. */
  progress: string;
  result?: T;
  failure?: Failure;
  /** Starts the work, in place of any that is under way. */
  start(label: string, work: (options: CallOptions) => Promise<T>): void;
  cancel(): void;
}

/** Returns a task that is cancelled when its component goes. */
export function useTask<T>(): Task<T> {
  const state = useSignal<Pick<Task<T>, "progress" | "result" | "failure">>({ progress: "" });
  const running = useRef(new AbortController());
  useEffect(() => () => running.current.abort(), []);

  function cancel() {
    running.current.abort();
    state.value = { progress: "" };
  }

  function start(label: string, work: (options: CallOptions) => Promise<T>) {
    cancel();
    running.current = new AbortController();
    const { signal } = running.current;
    const show = (next: typeof state.value) => {
      if (!signal.aborted) {
        state.value = next;
      }
    };
    show({ progress: label });
    work({ signal, onProgress: (progress) => show({ progress }) }).then(
      (result) => show({ progress: "", result }),
      (error) => show({ progress: "", failure: failureOf(error) }),
    );
  }

  return { ...state.value, start, cancel };
}
