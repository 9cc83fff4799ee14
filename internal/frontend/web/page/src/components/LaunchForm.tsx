import type { Project } from "../methods";
import { showGame } from "../navigation";
import { call } from "../server";
import { useTask } from "../task";
import { BrowserFields } from "./BrowserFields";
import { FailureText } from "./FailureText";
import { Progress } from "./Progress";
import { TargetField } from "./TargetField";

export function LaunchForm({ project }: { project: Project }) {
  const launching = useTask<void>();

  function launch(event: SubmitEvent) {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    const params = {
      target: String(form.get("target")).trim(),
      args: String(form.get("args")).match(/\S+/g) ?? [],
      paused: form.has("paused"),
      sandbox: form.has("sandbox"),
      browser: form.has("browser"),
      device: String(form.get("device") ?? ""),
    };
    launching.start("building", (options) => call("launch", params, options).then(showGame));
  }

  return (
    <form class="launch" onSubmit={launch}>
      <p class="faint">
        A Go package or an executable, from <code>{project.dir}</code>
      </p>
      <div class="row">
        <TargetField project={project} isNeeded />
        <label class="field">
          Arguments
          <input name="args" placeholder="none" spellcheck={false} />
        </label>
      </div>
      <div class="row">
        <label>
          <input type="checkbox" name="paused" /> Start paused
        </label>
        <label>
          <input type="checkbox" name="sandbox" defaultChecked={project.sandbox} /> Change no real file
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
