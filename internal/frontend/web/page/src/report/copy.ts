import { find } from "./find";

/** Makes the button beside a command copy it. */
export function setUpCopy(command: HTMLElement) {
  const button = find(command, "button");
  const code = find(command, "code");
  button.addEventListener("click", async () => {
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      // There is no clipboard to write to. The command stays selected, for the user to copy.
    }
  });
}
