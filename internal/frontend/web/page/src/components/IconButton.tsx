import { Icon, type IconName } from "./Icon";

interface Props {
  icon: IconName;
  label: string;
  /** The key that does the same. */
  shortcut?: string;
  isPressed?: boolean;
  disabled?: boolean;
  onClick(): void;
}

/** A button that a click does not focus, so that the game keeps the keyboard. */
export function IconButton({ icon, label, shortcut, isPressed, disabled, onClick }: Props) {
  return (
    <button
      type="button"
      class="icon-button"
      title={shortcut ? `${label} (${shortcut})` : label}
      aria-label={label}
      aria-keyshortcuts={shortcut}
      aria-pressed={isPressed}
      disabled={disabled}
      onMouseDown={(event) => event.preventDefault()}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
