import { signal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Outcome } from "../methods";
import { showGame } from "../navigation";
import { call } from "../server";
import { Task, useTask } from "../task";
import { Empty } from "./Empty";
import { FailureText } from "./FailureText";
import { Icon } from "./Icon";
import { Phase } from "./Phase";
import { Progress } from "./Progress";
import { TestFailure } from "./TestFailure";

/** Each test's last outcome, by its name. They are still there after a look at a game. */
const outcomes = signal(new Map<string, Outcome>());
/** The run of tests, which goes on while the tab shows something else. */
const running = new Task<void>();

/** The project's scripts, each of which can be run, or opened where it stops. */
export function TestList() {
  const listing = useTask<string[]>();
  const opening = useTask<void>();
  useEffect(() => listing.start("looking for tests", (options) => call("tests", {}, options)), []);
  const names = listing.result ?? [];
  const work = opening.progress ? opening : running;
  const isBusy = work.progress !== "";
  const firstFailure = names.find((name) => outcomes.value.get(name)?.failure);

  function run(chosen: string[]) {
    opening.cancel();
    running.start("building", async (options) => {
      const results = await call("run_tests", chosen, options);
      outcomes.value = new Map([...outcomes.value, ...results.map((result) => [result.name, result] as const)]);
    });
  }

  function open(name: string) {
    opening.start(`playing ${name}`, (options) => call("open_test", name, options).then(showGame));
  }

  return (
    <section class="card tests">
      <div class="row">
        <h2>Tests</h2>
        <span class="facts">{summaryOf(names)}</span>
        <span class="spacer" />
        <Progress text={listing.progress || work.progress} />
        <button type="button" disabled={names.length === 0} onClick={() => (isBusy ? work.cancel() : run(names))}>
          <Icon name={isBusy ? "stop" : "play"} /> {isBusy ? "Stop" : "Run all"}
        </button>
      </div>
      {listing.result?.length === 0 && (
        <Empty title="No tests yet">
          Launch a game, play it, and save the run from its Record tab. Every <code>*.pilot.json</code> under this
          folder is listed here.
        </Empty>
      )}
      <FailureText failure={listing.failure ?? opening.failure ?? running.failure} />
      <ul class="list">
        {names.map((name) => (
          <TestRow
            key={name}
            name={name}
            isFirstFailure={name === firstFailure}
            disabled={isBusy}
            run={() => run([name])}
            open={() => open(name)}
          />
        ))}
      </ul>
    </section>
  );
}

function summaryOf(names: string[]): string {
  const statuses = names.map((name) => outcomes.value.get(name)?.status);
  return ["broken", "failed", "passed", "skipped"]
    .filter((status) => statuses.includes(status))
    .map((status) => `${statuses.filter((other) => other === status).length} ${status}`)
    .join(", ");
}

interface RowProps {
  name: string;
  isFirstFailure: boolean;
  disabled: boolean;
  run(): void;
  open(): void;
}

function TestRow({ name, isFirstFailure, disabled, run, open }: RowProps) {
  const outcome = outcomes.value.get(name);
  return (
    <li>
      <div class="row">
        <code class="clipped">{name}</code>
        <span class="spacer" />
        {outcome && outcome.tick > 0 && (
          <span class="facts">
            tick {outcome.tick} · {outcome.seconds.toFixed(1)} s
          </span>
        )}
        {outcome && <Phase name={outcome.status} />}
        <button type="button" aria-label={`Run ${name}`} disabled={disabled} onClick={run}>
          Run
        </button>
        <button type="button" aria-label={`Open ${name}`} disabled={disabled} onClick={open}>
          Open
        </button>
      </div>
      {outcome?.failure && <TestFailure key={outcome} failure={outcome.failure} isFirst={isFirstFailure} />}
    </li>
  );
}
