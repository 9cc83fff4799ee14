import { Job } from "../job";
import type { Project } from "../methods";
import { call } from "../server";
import { Empty } from "./Empty";
import { GameFields, gameOf, textOf } from "./GameFields";
import { JobForm } from "./JobForm";
import { ReportList } from "./ReportList";

const job = new Job();

export function CompareView({ project }: { project?: Project }) {
  return (
    <>
      <JobForm
        job={job}
        action="Start a comparison"
        run={(form, options) => call("compare", { game: gameOf(form), base: textOf(form, "base") }, options)}
      >
        <GameFields project={project} needsTarget={false} />
        <label class="field">
          Git revision to compare with
          <input name="base" placeholder="HEAD" spellcheck={false} />
        </label>
      </JobForm>
      <ReportList method="comparisons" job={job}>
        <Empty title="No comparison yet">
          A comparison plays your scripts in two builds, and shows the first tick at which they differ. Start one here,
          or with <code>ebipilot compare</code>.
        </Empty>
      </ReportList>
    </>
  );
}
