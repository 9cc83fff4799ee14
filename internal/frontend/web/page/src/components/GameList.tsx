import { useSignal } from "@preact/signals";
import { useEffect } from "preact/hooks";
import type { Listed } from "../methods";
import { attach } from "../navigation";
import { repeat } from "../pace";
import { call } from "../server";
import { Phase } from "./Phase";

const intervalMS = 500;

/** The user's running games, whoever has started them. */
export function GameList() {
  const games = useSignal<Listed[]>([]);
  useEffect(() => {
    const shown = new AbortController();
    void repeat(shown.signal, intervalMS, async () => {
      games.value = (await call("games", {})).games;
    });
    return () => shown.abort();
  }, []);

  if (games.value.length === 0) {
    return (
      <p class="faint">
        No game is running. One that you start with <code>ebipilot launch</code>, or that an agent starts, shows up
        here.
      </p>
    );
  }
  return (
    <ul class="list games">
      {games.value.map((game) => (
        <li key={game.pid}>
          <button type="button" onClick={() => attach(game.pid)}>
            <strong>{game.name || game.target}</strong>
            <span class="faint">{game.name && game.target}</span>
            <span class="spacer" />
            <span class="facts">
              pid {game.pid} · tick {game.tick}
            </span>
            <Phase name={game.state} />
          </button>
        </li>
      ))}
    </ul>
  );
}
