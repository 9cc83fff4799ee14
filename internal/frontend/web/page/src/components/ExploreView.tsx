import { Job } from "../job";
import type { Project } from "../methods";
import { call } from "../server";
import { Empty } from "./Empty";
import { JobForm } from "./JobForm";
import { ReportList } from "./ReportList";
import { TargetField } from "./TargetField";

const job = new Job();

export function ExploreView({ project }: { project?: Project }) {
  return (
    <>
      <JobForm
        job={job}
        action="Start a search"
        run={(text, options) =>
          call("explore", { target: text("target"), goal: text("goal"), seconds: Number(text("seconds")) }, options)
        }
      >
        <TargetField project={project} isNeeded />
        <label class="field">
          Goal
          <input name="goal" placeholder="none, or such as score >= 10" spellcheck={false} />
        </label>
        <label class="field narrow">
          Seconds
          <input name="seconds" type="number" min={1} max={86400} defaultValue="60" required />
        </label>
      </JobForm>
      <ReportList method="searches" job={job}>
        <Empty title="No search yet">
          A search plays the game unaided, to find crashes and to map where the player can go. Start one here, or with{" "}
          <code>ebipilot explore</code>.
        </Empty>
      </ReportList>
    </>
  );
}
