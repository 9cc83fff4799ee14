import type { Game } from "../game";
import { leaveGame } from "../navigation";
import { Icon } from "./Icon";
import { Phase } from "./Phase";
import { Progress } from "./Progress";
import { ViewTabs } from "./ViewTabs";
import { WatchSwitch } from "./WatchSwitch";

export function Header({ game }: { game?: Game }) {
  return (
    <header class="header">
      <button type="button" class="brand" title="All games" disabled={!game} onClick={() => leaveGame("detach")}>
        ebipilot
      </button>
      {game ? <GameHeading game={game} /> : <ViewTabs />}
    </header>
  );
}

function GameHeading({ game }: { game: Game }) {
  const status = game.status.value;
  const facts = status && [
    `${status.screen.width}×${status.screen.height}`,
    status.seed === undefined ? "no seed" : `seed ${status.seed}`,
    `pid ${status.pid}`,
  ];
  return (
    <>
      <Icon name="chevron" />
      <h1>{game.opened.title}</h1>
      <Phase name={game.phase.value} />
      <span class="facts">{facts?.join(" · ")}</span>
      <span class="spacer" />
      <Progress text={game.progress.value || game.past.progress.value} />
      <WatchSwitch game={game} />
      <button type="button" disabled={!game.canGoBack.value} onClick={() => game.act("reset", {})}>
        <Icon name="restart" /> Restart
      </button>
      <button type="button" onClick={() => leaveGame("exit")}>
        <Icon name="stop" /> End game
      </button>
    </>
  );
}
