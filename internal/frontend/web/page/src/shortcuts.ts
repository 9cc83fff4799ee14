// The page's own keys. They are function keys so that they also work while the game has the keyboard.
import type { Game } from "./game";

export interface Shortcut {
  key: string;
  label: string;
  run(game: Game): unknown;
}

export const shortcuts = {
  controls: { key: "F2", label: "Give or take the keyboard", run: (game) => game.toggleControls() },
  pick: { key: "F4", label: "Pick from the screen", run: (game) => game.togglePicking() },
  slower: { key: "F6", label: "Slower", run: (game) => game.changeSpeed(-1) },
  faster: { key: "F7", label: "Faster", run: (game) => game.changeSpeed(1) },
  pause: { key: "F8", label: "Pause or resume", run: (game) => game.togglePause() },
  stepBack: { key: "F9", label: "Step back", run: (game) => game.stepBack() },
  step: { key: "F10", label: "Step", run: (game) => game.step() },
} satisfies Record<string, Shortcut>;

/** Makes the shortcuts work, until the returned function is called. */
export function listenForShortcuts(game: Game): () => void {
  function onKeyDown(event: KeyboardEvent) {
    const shortcut = Object.values(shortcuts).find(({ key }) => key === event.key);
    if (!shortcut || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) {
      return;
    }
    event.preventDefault();
    event.stopPropagation();
    // A key that is held down must not queue up more than the game can do.
    if (!(event.repeat && game.isBusy)) {
      shortcut.run(game);
    }
  }
  window.addEventListener("keydown", onKeyDown, { capture: true });
  return () => window.removeEventListener("keydown", onKeyDown, { capture: true });
}
