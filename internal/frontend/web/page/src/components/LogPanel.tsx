import type { Game } from "../game";
import { Empty } from "./Empty";

export function LogPanel({ game }: { game: Game }) {
  const lines = game.log.lines.value;
  const shownTick = game.past.picture.value?.tick ?? Infinity;
  if (lines.length === 0) {
    return <Empty title="No output yet">What the game prints shows up here, each line with its tick.</Empty>;
  }
  return (
    <div class="panel from-end log">
      <ol>
        {lines.map((line) => (
          <li key={line.id} data-later={line.tick > shownTick}>
            <span class="faint">{line.tick || ""}</span>
            <span>{line.text}</span>
          </li>
        ))}
      </ol>
    </div>
  );
}
