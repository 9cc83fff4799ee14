import type { Game } from "../game";
import type { Error as Failure } from "../methods";
import { FailureText } from "./FailureText";

const titles: Record<string, string> = {
  crashed: "The game has crashed",
  stalled: "The game is stuck",
  exited: "The game has ended",
};

/** Covers the foot of the screen while the game cannot run. */
export function Problem({ game }: { game: Game }) {
  const failure = problemOf(game);
  if (!failure || game.past.isShown.value) {
    return null;
  }
  return (
    <section class="problem">
      <div class="row">
        <h2>{titles[failure.kind] ?? titles.exited}</h2>
        {failure.cause?.place && <code>{failure.cause.place}</code>}
        <span class="spacer" />
        {game.canGoBack.value && failure.cause && (
          <button type="button" onClick={() => game.stepBack()}>
            Look at the tick before
          </button>
        )}
      </div>
      <FailureText failure={failure} />
    </section>
  );
}

function problemOf(game: Game): Failure | undefined {
  const status = game.status.value;
  if (game.ended.value || !status?.problem) {
    return game.ended.value;
  }
  return { kind: status.state, message: status.problem, stack: status.stack, cause: status.cause };
}
