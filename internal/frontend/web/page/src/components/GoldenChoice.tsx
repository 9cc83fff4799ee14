import type { ShownGolden } from "../methods";
import { call } from "../server";
import { useTask } from "../task";
import { FailureText } from "./FailureText";
import { Progress } from "./Progress";

/** What has become of each golden. That is still there after a look at a game. */
const settled = new WeakMap<ShownGolden, string>();

/** Accepts or rejects what a failed check has left for the golden at a path. */
export function GoldenChoice({ golden, path }: { golden: ShownGolden; path: string }) {
  const settling = useTask<void>();
  const name = path.split(/[/\\]/).at(-1);

  function settle(accept: boolean) {
    settling.start("saving", async (options) => {
      settled.set(golden, await call("settle_golden", { golden: path, accept }, options));
    });
  }

  if (settled.has(golden)) {
    return (
      <pre class="settled" role="status">
        {settled.get(golden)}
      </pre>
    );
  }
  return (
    <>
      <div class="row">
        <button type="button" class="primary" onClick={() => settle(true)}>
          Accept {name}
        </button>
        <button type="button" aria-label={`Reject ${name}`} onClick={() => settle(false)}>
          Reject
        </button>
        <Progress text={settling.progress} />
      </div>
      <FailureText failure={settling.failure} />
    </>
  );
}
