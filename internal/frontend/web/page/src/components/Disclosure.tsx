import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { Icon } from "./Icon";

interface Props {
  title: string;
  startsOpen: boolean;
  /** What stands at the end of the title's row. */
  actions?: ComponentChildren;
  children: ComponentChildren;
}

/** A title that opens. What is under it is made only then, as it may have many pictures. */
export function Disclosure({ title, startsOpen, actions, children }: Props) {
  const isOpen = useSignal(startsOpen);
  return (
    <div class="disclosure">
      <div class="row">
        <button
          type="button"
          class="title"
          aria-expanded={isOpen.value}
          onClick={() => {
            isOpen.value = !isOpen.value;
          }}
        >
          <Icon name="chevron" />
          {title}
        </button>
        {actions}
      </div>
      {isOpen.value && children}
    </div>
  );
}
