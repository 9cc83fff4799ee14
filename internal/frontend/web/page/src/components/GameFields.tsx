import type { GameParams, Project } from "../methods";

/** The fields of a form that say which game to run. The target's suggests the project's games. */
export function GameFields({ project, needsTarget }: { project?: Project; needsTarget: boolean }) {
  const { target = "", targets = [], engine = "" } = project ?? {};
  // A browser suggests only the targets that match what the field has.
  const onlyTarget = !target && targets.length === 1 ? targets[0] : "";
  return (
    <>
      <label class="field">
        Target
        <input
          name="target"
          list="targets"
          defaultValue={onlyTarget}
          placeholder={target ? `${target}, as in the config file` : `such as ${targets[0] ?? "./cmd/mygame"}`}
          required={needsTarget && !target}
          spellcheck={false}
        />
        <datalist id="targets">
          {targets.map((name) => (
            <option key={name} value={name} />
          ))}
        </datalist>
      </label>
      <label class="field">
        Arguments
        <input name="args" placeholder="none" spellcheck={false} />
      </label>
      <label class="field narrow" title="An Ebitengine version in place of go.mod's, such as v2.9">
        Engine
        <input name="engine" placeholder={engine || "go.mod's"} spellcheck={false} />
      </label>
    </>
  );
}

/** Returns what a field of a form has, without the space around it. */
export function textOf(form: FormData, name: string): string {
  return String(form.get(name) ?? "").trim();
}

/** Returns what a form's GameFields have. */
export function gameOf(form: FormData): GameParams {
  return {
    target: textOf(form, "target"),
    args: textOf(form, "args").match(/\S+/g) ?? [],
    engine: textOf(form, "engine"),
  };
}
