import type { ComponentChildren } from "preact";
import type { StackFrame } from "../methods";

interface Props {
  site: { place?: string; stack?: StackFrame[] };
  children: ComponentChildren;
}

/** Something that the game did, and the line that did it. It opens to show the stack. */
export function Place({ site, children }: Props) {
  const stack = site.stack?.map((frame) => `${frame.function}\n    ${frame.file}:${frame.line}`).join("\n");
  return (
    <details class="place">
      <summary>
        {children}
        <span class="spacer" />
        <span class="line">{site.place ?? "the engine"}</span>
      </summary>
      <pre>{stack ?? "None of the game's own code is on the stack."}</pre>
    </details>
  );
}
