import { useEffect } from "preact/hooks";
import type { Game } from "../game";
import type { WhyResult } from "../methods";
import { useTask } from "../task";
import { FailureText } from "./FailureText";
import { IconButton } from "./IconButton";
import { Path } from "./Path";
import { Place } from "./Place";
import { Progress } from "./Progress";

/** A tick may have a thousand writes, of which the last are those that count. */
const maxWrites = 20;

/** What last changed a value. */
export function WhyValue({ game, question }: { game: Game; question: { path: string } }) {
  const answer = useTask<WhyResult>();
  useEffect(() => answer.start("replaying", (options) => game.ask("why", question, options)), [question]);
  return (
    <section class="section drawer why">
      <div class="row">
        <h3>Why</h3>
        <Path text={question.path} />
        <span class="spacer" />
        <IconButton
          icon="close"
          label="Close the answer"
          onClick={() => {
            game.inspector.question.value = undefined;
          }}
        />
      </div>
      <Progress text={answer.progress} />
      <FailureText failure={answer.failure} />
      {answer.result && <Answer path={question.path} result={answer.result} />}
    </section>
  );
}

function Answer({ path, result: { change, tick, notes } }: { path: string; result: WhyResult }) {
  const show = (value: unknown) => <code>{JSON.stringify(value) ?? "nothing"}</code>;
  return (
    <>
      {change ? (
        <p>
          {change.path === path ? "It" : <code>{change.path}</code>} went from {show(change.from)} to {show(change.to)}{" "}
          at tick {change.tick}, in {change.during.join(" and ")}.
        </p>
      ) : (
        <p>It had never changed by tick {tick}.</p>
      )}
      {change && change.input.length > 0 && <p class="faint">Input: {change.input.join(", ")}</p>}
      {change?.writes?.slice(-maxWrites).map((write) => (
        <Place key={write} site={write}>
          <span class="clipped">wrote {write.through ?? JSON.stringify(write.value)}</span>
        </Place>
      ))}
      {notes && <p class="faint">{notes.join("; ")}</p>}
    </>
  );
}
