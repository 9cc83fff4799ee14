import type { Game } from "../game";
import { LogPanel } from "./LogPanel";

export function Sidebar({ game }: { game: Game }) {
  return (
    <aside class="sidebar">
      <h2 class="tabs">Log</h2>
      <LogPanel game={game} />
    </aside>
  );
}
