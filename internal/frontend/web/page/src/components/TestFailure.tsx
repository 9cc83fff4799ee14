import type { ShownFailure } from "../methods";
import { Disclosure } from "./Disclosure";
import { GoldenChoice } from "./GoldenChoice";
import { ReportPart } from "./ReportPart";

/** A test's failure as its report has it, with a choice under each golden. */
export function TestFailure({ failure, isFirst }: { failure: ShownFailure; isFirst: boolean }) {
  const { summary, goldens = [], evidence } = failure;
  return (
    <>
      <ReportPart html={summary} />
      {goldens.map((golden) => (
        <div key={golden} class="golden">
          <ReportPart html={golden.html} />
          {golden.pending && <GoldenChoice golden={golden} path={golden.pending} />}
        </div>
      ))}
      {evidence && (
        <Disclosure title="Film, steps, state and log" startsOpen={isFirst && goldens.length === 0}>
          <ReportPart html={evidence} />
        </Disclosure>
      )}
    </>
  );
}
