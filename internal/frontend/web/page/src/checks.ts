// Adds checks to a game's recording.
import type { Game } from "./game";
import { notify } from "./notice";

export async function expectValue(game: Game, path: string) {
  const condition = await game.actPaused("expect_value", path);
  if (condition) {
    notify(`Recorded the check ${condition}`);
  }
}

export async function expectCondition(game: Game, condition: string) {
  if (await game.actPaused("expect", { condition })) {
    notify(`Recorded the check ${condition}`);
  }
}

export async function addGolden(game: Game, name: string) {
  const golden = await game.actPaused("add_golden", name);
  if (golden) {
    notify(`${golden.updated ? "Wrote" : "The screen matches"} ${golden.path}`);
  }
}
