import { signal } from "@preact/signals";
import { useEffect, useMemo } from "preact/hooks";
import type { Error as Failure } from "./methods";
import { type CallOptions, failureOf } from "./server";

interface State<T> {
  progress: string;
  result?: T;
  failure?: Failure;
}

/** Slow work that a component starts, and shows the progress and the outcome of. */
export class Task<T> {
  private readonly state = signal<State<T>>({ progress: "" });
  private running = new AbortController();

  /** Says how far the work has got. It is empty unless that is under way. */
  get progress(): string {
    return this.state.value.progress;
  }

  get result(): T | undefined {
    return this.state.value.result;
  }

  get failure(): Failure | undefined {
    return this.state.value.failure;
  }

  readonly cancel = () => {
    this.running.abort();
    this.state.value = { progress: "" };
  };

  /** Starts the work, in place of any that is under way. */
  start(label: string, work: (options: CallOptions) => Promise<T>) {
    this.cancel();
    this.running = new AbortController();
    const { signal } = this.running;
    const show = (next: State<T>) => {
      if (!signal.aborted) {
        this.state.value = next;
      }
    };
    show({ progress: label });
    work({ signal, onProgress: (progress) => show({ progress }) }).then(
      (result) => show({ progress: "", result }),
      (error) => show({ progress: "", failure: failureOf(error) }),
    );
  }
}

/** Returns a task that is cancelled when its component goes. */
export function useTask<T>(): Task<T> {
  const task = useMemo(() => new Task<T>(), []);
  useEffect(() => task.cancel, []);
  return task;
}
