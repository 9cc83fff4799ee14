import type { Case } from "../methods";
import { showGame } from "../navigation";
import { call } from "../server";
import { useTask } from "../task";
import { Disclosure } from "./Disclosure";
import { FailureText } from "./FailureText";
import { Icon } from "./Icon";
import { Progress } from "./Progress";
import { ReportPart } from "./ReportPart";

/** A difference or a finding of the report in a file, which can be opened in a game. */
export function CaseRow({ file, shown }: { file: string; shown: Case }) {
  const opening = useTask<void>();
  const { title, script, html } = shown;

  function open(script: string) {
    opening.start("building", (options) => call("open_case", { file, script }, options).then(showGame));
  }

  const actions = script && (
    <>
      <Progress text={opening.progress} />
      <button
        type="button"
        aria-label={`Open ${title}`}
        disabled={opening.progress !== ""}
        onClick={() => open(script)}
      >
        <Icon name="play" /> Open in a game
      </button>
    </>
  );
  return (
    <>
      <FailureText failure={opening.failure} />
      <Disclosure title={title} startsOpen={shown.starts_open} actions={actions}>
        <ReportPart html={html} />
      </Disclosure>
    </>
  );
}
