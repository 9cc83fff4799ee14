import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import type { Job } from "../job";
import type { StoredReport } from "../methods";
import { call } from "../server";
import { useTask } from "../task";
import { CaseRow } from "./CaseRow";
import { FailureText } from "./FailureText";
import { Progress } from "./Progress";
import { ReportPart } from "./ReportPart";

interface Props {
  method: "comparisons" | "searches";
  /** The reports are read again when it ends. */
  job: Job;
  /** What stands in if there is no report. */
  children: ComponentChildren;
}

/** The reports that a command has left in the project. */
export function ReportList({ method, job, children }: Props) {
  const listing = useTask<StoredReport[]>();
  useEffect(() => listing.start("looking for reports", (options) => call(method, {}, options)), [job.ended.value]);
  return (
    <>
      <Progress text={listing.progress} />
      <FailureText failure={listing.failure} />
      {listing.result?.length === 0 && !job.task.progress && children}
      {listing.result?.map((report) => (
        <Report key={report.file} report={report} />
      ))}
    </>
  );
}

function Report({ report: { file, written, results, failure } }: { report: StoredReport }) {
  if (!results) {
    return <FailureText failure={failure} />;
  }
  return (
    <section class="results">
      <header>
        <ReportPart html={results.heading} />
        <span class="facts" title={new Date(written).toLocaleString()}>
          {file}
        </span>
      </header>
      {results.sections.map((section) => (
        <div key={section} class="card">
          <ReportPart html={section.html} />
          {section.cases?.map((shown) => (
            <CaseRow key={shown} file={file} shown={shown} />
          ))}
        </div>
      ))}
    </section>
  );
}
