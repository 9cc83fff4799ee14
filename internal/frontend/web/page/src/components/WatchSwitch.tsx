import { useEffect } from "preact/hooks";
import type { Game } from "../game";
import { watchOf } from "../watch";
import { Progress } from "./Progress";

/** Turns reloading on save on and off, and says how far a reload has got. */
export function WatchSwitch({ game }: { game: Game }) {
  const watch = watchOf(game);
  const isPossible = game.canGoBack.value || game.phase.value === "ended";
  const isOn = watch.isOn.value && isPossible;
  const state = watch.state.value;
  useEffect(() => (isOn ? watch.start() : undefined), [watch, isOn]);
  return (
    <div class="row watch" data-watching={state?.watching}>
      <Progress text={state?.progress ?? ""} />
      {state?.warnings && (
        <span class="advice clipped" title={state.warnings.join("\n")}>
          {state.warnings[0]}
        </span>
      )}
      <label title="Whenever its code or assets are saved, build the game again and come back to this tick">
        <input
          type="checkbox"
          name="watch"
          checked={isOn}
          disabled={!isPossible}
          onChange={(event) => {
            watch.isOn.value = event.currentTarget.checked;
          }}
        />
        Reload on save
      </label>
    </div>
  );
}
