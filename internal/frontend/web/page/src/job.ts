import { signal } from "@preact/signals";
import type { CallOptions } from "./server";
import { Task } from "./task";

/** A command that leaves a report. It goes on while the tab shows something else. */
export class Job {
  readonly task = new Task<unknown>();
  /** Counts the runs that have ended. Even one that fails or is stopped may leave a report. */
  readonly ended = signal(0);

  start(work: (options: CallOptions) => Promise<unknown>) {
    this.task.start("building", (options) => work(options).finally(() => this.ended.value++));
  }
}
