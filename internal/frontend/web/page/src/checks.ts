// Adds checks to a game's recording. The game is paused first, so that a check is of the tick that the user sees.
import type { Game } from "./game";
import { notify } from "./notice";

export async function expectValue(game: Game, path: string) {
  await game.pause();
  const condition = await game.act("expect_value", path);
  if (condition) {
    notify(`Recorded the check ${condition}`);
  }
}

export async function expectCondition(game: Game, condition: string) {
  await game.pause();
  if (await game.act("expect", { condition })) {
    notify(`Recorded the check ${condition}`);
  }
}

export async function addGolden(game: Game, name: string) {
  await game.pause();
  const golden = await game.act("add_golden", name);
  if (golden) {
    notify(`${golden.updated ? "Wrote" : "The screen matches"} ${golden.path}`);
  }
}
