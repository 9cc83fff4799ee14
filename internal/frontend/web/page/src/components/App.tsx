import { currentGame } from "../navigation";
import { isDisconnected } from "../server";
import { Empty } from "./Empty";
import { GameView } from "./GameView";
import { Header } from "./Header";
import { Notice } from "./Notice";
import { Start } from "./Start";

export function App() {
  const game = currentGame.value;
  if (isDisconnected.value) {
    return (
      <Empty title="ebipilot has stopped">
        Run <code>ebipilot ui</code> again, and open the address that it prints.
      </Empty>
    );
  }
  return (
    <>
      <Header game={game} />
      {game ? <GameView key={game} game={game} /> : <Start />}
      <Notice />
    </>
  );
}
