import type { Difference } from "../methods";
import { call } from "../server";
import { useTask } from "../task";
import { FailureText } from "./FailureText";
import { Progress } from "./Progress";

/** Accepts or rejects what a failed check has left for its golden. */
export function GoldenChoice({ difference }: { difference: Difference }) {
  const settling = useTask<string>();
  const settle = (accept: boolean) =>
    settling.start("saving", (options) => call("settle_golden", { golden: difference.golden ?? "", accept }, options));

  if (settling.result) {
    return <pre class="settled">{settling.result}</pre>;
  }
  return (
    <>
      <div class="row">
        <button type="button" onClick={() => settle(true)}>
          Accept as the golden
        </button>
        <button type="button" onClick={() => settle(false)}>
          Reject
        </button>
        <Progress text={settling.progress} />
      </div>
      <FailureText failure={settling.failure} />
    </>
  );
}
