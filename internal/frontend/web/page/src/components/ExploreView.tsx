import { Job } from "../job";
import type { Project } from "../methods";
import { type CallOptions, call } from "../server";
import { Empty } from "./Empty";
import { GameFields, gameOf, textOf } from "./GameFields";
import { JobForm } from "./JobForm";
import { ReportList } from "./ReportList";

const job = new Job();

function explore(form: FormData, options: CallOptions) {
  const params = {
    game: gameOf(form),
    goal: textOf(form, "goal"),
    position: textOf(form, "position"),
    seconds: Number(textOf(form, "seconds")),
  };
  return call("explore", params, options);
}

export function ExploreView({ project }: { project?: Project }) {
  return (
    <>
      <JobForm job={job} action="Start a search" run={explore}>
        <GameFields project={project} needsTarget />
        <label class="field">
          Goal
          <input name="goal" placeholder="such as score >= 10" spellcheck={false} />
        </label>
        <label class="field">
          Position, for a heat map
          <input name="position" placeholder="such as hero.x,hero.y" spellcheck={false} />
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
