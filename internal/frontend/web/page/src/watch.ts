import { signal } from "@preact/signals";
import type { Game } from "./game";
import type { WatchState } from "./methods";
import { notifyError } from "./notice";
import { call } from "./server";

/** The watch that reloads a game whenever its files are saved. The server does that, and the page only shows it. */
export class Watch {
  /** Someone else's game is left alone unless the user asks. */
  readonly isOn;
  /** Is undefined while the watch is off. */
  readonly state = signal<WatchState>();
  /** The number of the last save whose result the user has closed. */
  readonly dismissed = signal(0);

  constructor(game: Game) {
    this.isOn = signal(game.opened.launched);
  }

  /** Watches until the returned function is called. */
  start(): () => void {
    const watching = new AbortController();
    const { signal } = watching;
    this.dismissed.value = 0;
    Promise.all([call("watch", {}, { signal }), this.follow(signal)]).catch((error) => {
      if (!signal.aborted) {
        notifyError(error);
        this.isOn.value = false;
      }
    });
    return () => {
      watching.abort();
      this.state.value = undefined;
    };
  }

  private async follow(signal: AbortSignal) {
    while (!signal.aborted) {
      this.state.value = await call("watch_state", this.state.value?.version ?? 0, { signal });
    }
  }
}

const watches = new WeakMap<Game, Watch>();

export function watchOf(game: Game): Watch {
  const watch = watches.get(game) ?? new Watch(game);
  watches.set(game, watch);
  return watch;
}
