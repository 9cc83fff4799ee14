import { useSignal } from "@preact/signals";
import type { Game } from "../game";
import { FailureText } from "./FailureText";
import { IconButton } from "./IconButton";

/** Why the script that the game was opened with has stopped. It stands beside the screen, which it is about. */
export function ScriptFailure({ game }: { game: Game }) {
  const isClosed = useSignal(false);
  const { failure } = game.opened;
  // Problem shows a crash, a hang or an exit.
  if (!failure || failure.cause || isClosed.value) {
    return null;
  }
  return (
    <section class="section drawer script-failure">
      <div class="row">
        <h3>The script has failed</h3>
        <span class="spacer" />
        <IconButton
          icon="close"
          label="Close the failure"
          onClick={() => {
            isClosed.value = true;
          }}
        />
      </div>
      <FailureText failure={failure} />
    </section>
  );
}
