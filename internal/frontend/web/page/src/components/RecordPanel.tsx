import { useSignal } from "@preact/signals";
import { addGolden, expectCondition } from "../checks";
import type { Game } from "../game";
import { notify } from "../notice";
import { useReading } from "../reading";
import { FailureText } from "./FailureText";

const intervalMS = 500;

/** The run so far as a script, with the ways to add checks to it and to save it. */
export function RecordPanel({ game }: { game: Game }) {
  const { result, failure } = useReading(game, "draft", {}, { intervalMS, moment: game.presentMoment });
  // The script is of the whole run, whichever tick is shown.
  const disabled = game.past.isShown.value;
  const advice = useSignal<string[]>([]);

  async function save(name: string) {
    const path = await game.act("save", name);
    if (path) {
      notify(`Saved ${path}`);
    }
  }

  async function saveGo(name: string) {
    const saved = await game.act("save_go", name);
    advice.value = saved?.advice ?? [];
    if (saved) {
      notify(`Saved ${saved.test} in ${saved.path}`);
    }
  }

  return (
    <>
      <div class="panel from-end">
        <pre class="draft">
          {result?.earlier && `… ${result.earlier} earlier lines\n`}
          {result?.lines.join("\n")}
        </pre>
      </div>
      <section class="section drawer record">
        <FailureText failure={failure} />
        <p class="faint notes">{result?.notes.join("; ")}.</p>
        <Prompt action="Add check" hint="score >= 1" disabled={disabled} run={(text) => expectCondition(game, text)} />
        <Prompt
          action="Add golden"
          hint="The picture's name"
          disabled={disabled}
          run={(name) => addGolden(game, name)}
        />
        <Prompt action="Save test" hint="The test's name" disabled={disabled} run={save} />
        <Prompt action="Save Go test" hint="The test's name" disabled={disabled} run={saveGo} />
        {advice.value.map((text) => (
          <p key={text} class="advice notes" role="status">
            {text}.
          </p>
        ))}
      </section>
    </>
  );
}

interface PromptProps {
  action: string;
  hint: string;
  disabled: boolean;
  run(text: string): unknown;
}

/** One field, and the button that acts on it. */
function Prompt({ action, hint, disabled, run }: PromptProps) {
  function submit(event: SubmitEvent) {
    event.preventDefault();
    run(String(new FormData(event.target as HTMLFormElement).get("text")).trim());
  }
  return (
    <form class="row" onSubmit={submit}>
      <input name="text" aria-label={action} placeholder={hint} required autocomplete="off" spellcheck={false} />
      <button type="submit" disabled={disabled}>
        {action}
      </button>
    </form>
  );
}
