import { useSignal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";
import type { Game } from "../game";
import { listenForShortcuts } from "../shortcuts";
import { CostOverlay } from "./CostOverlay";
import { Problem } from "./Problem";
import { SaveCard } from "./SaveCard";
import { Screen } from "./Screen";
import { Sidebar } from "./Sidebar";
import { Timeline } from "./Timeline";
import { Toolbar } from "./Toolbar";

/** The page while it shows a game. */
export function GameView({ game }: { game: Game }) {
  const zoom = useSignal(0);
  useLayoutEffect(() => listenForShortcuts(game), [game]);
  return (
    <main class="game">
      <div class="stage" data-past={game.past.isShown.value}>
        <Screen game={game} zoom={zoom.value} />
        {game.inspector.showsCosts.value && <CostOverlay game={game} />}
        <SaveCard game={game} />
        <Problem game={game} />
      </div>
      <Sidebar game={game} />
      <footer class="controls">
        <Toolbar game={game} zoom={zoom} />
        <Timeline game={game} />
      </footer>
    </main>
  );
}
