import type { Project } from "../methods";
import { showGame } from "../navigation";
import { call } from "../server";
import { useTask } from "../task";
import { BrowserFields } from "./BrowserFields";
import { FailureText } from "./FailureText";
import { GameFields, gameOf, textOf } from "./GameFields";
import { Progress } from "./Progress";

export function LaunchForm({ project }: { project: Project }) {
  const launching = useTask<void>();

  function launch(event: SubmitEvent) {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const params = {
      game: gameOf(form),
      paused: form.has("paused"),
      sandbox: form.has("sandbox"),
      browser: form.has("browser"),
      device: textOf(form, "device"),
    };
    launching.start("building", (options) => call("launch", params, options).then(showGame));
  }

  return (
    <form class="launch" onSubmit={launch}>
      <p class="faint">
        A Go package or an executable, from <code>{project.dir}</code>
      </p>
      <div class="row">
        <GameFields project={project} needsTarget />
      </div>
      <div class="row choices">
        <label>
          <input type="checkbox" name="paused" /> Start paused
        </label>
        <label>
          <input type="checkbox" name="sandbox" defaultChecked={project.sandbox} /> Sandbox the files that it writes
        </label>
      </div>
      <div class="row">
        <BrowserFields project={project} />
        <span class="spacer" />
        {launching.progress && (
          <button type="button" onClick={launching.cancel}>
            Cancel
          </button>
        )}
        <button type="submit" class="primary" disabled={launching.progress !== ""}>
          Launch
        </button>
      </div>
      <Progress text={launching.progress} />
      <FailureText failure={launching.failure} />
    </form>
  );
}
