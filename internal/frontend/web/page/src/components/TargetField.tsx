import type { Project } from "../methods";

/** The field "target" of a form, which suggests the project's games. */
export function TargetField({ project, isNeeded }: { project?: Project; isNeeded: boolean }) {
  const { target = "", targets = [] } = project ?? {};
  // A browser suggests only the targets that match what the field has.
  const onlyTarget = !target && targets.length === 1 ? targets[0] : "";
  return (
    <label class="field">
      Target
      <input
        name="target"
        list="targets"
        defaultValue={onlyTarget}
        placeholder={target ? `${target}, as in the config file` : `such as ${targets[0] ?? "./cmd/mygame"}`}
        required={isNeeded && !target}
        spellcheck={false}
      />
      <datalist id="targets">
        {targets.map((name) => (
          <option key={name} value={name} />
        ))}
      </datalist>
    </label>
  );
}
