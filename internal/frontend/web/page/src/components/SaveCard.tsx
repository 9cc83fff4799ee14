import type { Game } from "../game";
import type { Error as Failure, Relaunched } from "../methods";
import { watchOf } from "../watch";
import { FailureText } from "./FailureText";
import { IconButton } from "./IconButton";
import { PictureChanges } from "./PictureChanges";

/** What came of the last save: the files, and what differs at the game's tick or why it could not get there. */
export function SaveCard({ game }: { game: Game }) {
  const watch = watchOf(game);
  const state = watch.state.value;
  if (!state?.result || state.saves === watch.dismissed.value) {
    return null;
  }
  const { files, reloaded, picture, error } = state.result;
  const dismiss = () => {
    watch.dismissed.value = state.saves;
  };
  return (
    <section class="save" aria-label="The last save" aria-live="polite" data-error={Boolean(error)}>
      <div class="row">
        <h2>{error ? titleOf(error) : `Reloaded at tick ${reloaded?.tick}`}</h2>
        <span class="spacer" />
        <IconButton icon="close" label="Close the last save's result" onClick={dismiss} />
      </div>
      <code class="faint clipped" title={files.join("\n")}>
        {files.join(", ")}
      </code>
      {/* A game that has crashed has its stack shown under the screen. */}
      <FailureText failure={error && { ...error, stack: undefined }} />
      {error && <p class="faint">{error.kind === "build" ? "The old game stays." : "The next save tries again."}</p>}
      {reloaded && <StateChanges reloaded={reloaded} />}
      {picture && <PictureChanges change={picture} before={state.before} after={state.after} />}
    </section>
  );
}

function titleOf(error: Failure): string {
  return error.kind === "build" ? "The build has failed" : "The reload has failed";
}

function StateChanges({ reloaded: { checked, changes, uncompared } }: { reloaded: Relaunched }) {
  if (!checked) {
    return <p class="faint">Nothing is compared, as the old game could not run.</p>;
  }
  if (!changes) {
    return (
      <details class="faint">
        <summary>No difference found in the state.</summary>
        {uncompared ? `Not compared: ${uncompared.join(", ")}.` : "All of it was compared."}
      </details>
    );
  }
  return (
    <ul class="changes" aria-label="Changes in the state">
      {changes.map(({ path, was, now }) => (
        <li key={path}>
          <span>{path || "the game"}</span>
          <span>
            <span class="faint">{JSON.stringify(was)} →</span> {JSON.stringify(now)}
          </span>
        </li>
      ))}
    </ul>
  );
}
