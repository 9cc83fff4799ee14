import type { ComponentChildren } from "preact";
import type { Job } from "../job";
import type { CallOptions } from "../server";
import { FailureText } from "./FailureText";
import { Progress } from "./Progress";

interface Props {
  job: Job;
  action: string;
  /** Makes the job's call. */
  run(form: FormData, options: CallOptions): Promise<unknown>;
  /** The fields. */
  children: ComponentChildren;
}

/** Starts and stops a job. */
export function JobForm({ job, action, run, children }: Props) {
  const { progress, failure, cancel } = job.task;

  function submit(event: SubmitEvent) {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    job.start((options) => run(form, options));
  }

  return (
    <form class="card job" onSubmit={submit}>
      <div class="row">
        {children}
        {progress && (
          <button type="button" onClick={cancel}>
            Stop
          </button>
        )}
        <button type="submit" class="primary" disabled={progress !== ""}>
          {action}
        </button>
      </div>
      <Progress text={progress} />
      <FailureText failure={failure} />
    </form>
  );
}
