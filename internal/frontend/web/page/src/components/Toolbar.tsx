import type { Signal } from "@preact/signals";
import { type Game, speeds } from "../game";
import { type Shortcut, shortcuts } from "../shortcuts";
import type { IconName } from "./Icon";
import { IconButton } from "./IconButton";
import { PastBar } from "./PastBar";

const zooms = [1, 2, 3, 4, 6, 8];

export function Toolbar({ game, zoom }: { game: Game; zoom: Signal<number> }) {
  const { isPicking, showsCosts } = game.inspector;
  const pastTick = game.past.wanted.value;
  const canRun = game.canRun.value;
  const button = (icon: IconName, { label, key, run }: Shortcut, isEnabled: boolean) => (
    <IconButton icon={icon} label={label} shortcut={key} disabled={!isEnabled} onClick={() => run(game)} />
  );
  return (
    <div class="toolbar">
      <div class="group">
        {button("stepBack", shortcuts.stepBack, game.canGoBack.value)}
        {button(game.phase.value === "running" ? "pause" : "play", shortcuts.pause, canRun)}
        {button("step", shortcuts.step, canRun || pastTick !== undefined)}
      </div>
      <span class="tick">
        <span class="faint">tick</span> <span id="tick">{game.tick}</span>
      </span>
      <SpeedMenu game={game} />
      <span class="spacer" />
      {pastTick ? <PastBar game={game} tick={pastTick} /> : <ControlsHint game={game} />}
      <span class="spacer" />
      <div class="group">
        <IconButton
          icon="pick"
          label={shortcuts.pick.label}
          shortcut={shortcuts.pick.key}
          isPressed={isPicking.value}
          onClick={() => game.togglePicking()}
        />
        <IconButton
          icon="costs"
          label="Show frame times and draw counts"
          isPressed={showsCosts.value}
          onClick={() => {
            showsCosts.value = !showsCosts.value;
          }}
        />
      </div>
      <label>
        Zoom
        <select
          name="zoom"
          value={zoom.value}
          onChange={(event) => {
            zoom.value = Number(event.currentTarget.value);
          }}
        >
          <option value={0}>Fit</option>
          {zooms.map(factorOption)}
        </select>
      </label>
    </div>
  );
}

function ControlsHint({ game }: { game: Game }) {
  if (game.inspector.isPicking.value) {
    return (
      <span class="faint">
        Click a sprite or some text. To stop picking, press <kbd>{shortcuts.pick.key}</kbd>
      </span>
    );
  }
  if (!game.canRun.value) {
    return null;
  }
  const text = game.hasControls.value
    ? "The game has the keyboard. To leave it, press"
    : "To play, click the screen or press";
  return (
    <span class="faint">
      {text} <kbd>{shortcuts.controls.key}</kbd>
    </span>
  );
}

function SpeedMenu({ game }: { game: Game }) {
  const speed = game.speed.value;
  // A command may have set a speed that the menu lacks.
  const choices = [...new Set([...speeds, speed])].sort((a, b) => a - b);
  return (
    <label title={`Slower (${shortcuts.slower.key}), faster (${shortcuts.faster.key})`}>
      Speed
      <select
        name="speed"
        value={speed}
        disabled={!game.canRun.value}
        onChange={(event) => game.act("speed", { factor: Number(event.currentTarget.value) })}
      >
        {choices.map(factorOption)}
      </select>
    </label>
  );
}

function factorOption(factor: number) {
  return (
    <option key={factor} value={factor}>
      {factor}×
    </option>
  );
}
