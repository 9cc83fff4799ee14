import type { Game } from "../game";

/** Says that the page shows an earlier tick, and offers the two ways on. */
export function PastBar({ game, tick }: { game: Game; tick: number }) {
  const later = game.lastTick.value - tick;
  return (
    <div class="row past">
      <span>Looking back</span>
      <button type="button" onClick={() => game.showPresent()}>
        Back to tick {game.lastTick.value}
      </button>
      <button type="button" onClick={() => game.rewindTo(tick)}>
        Go on from here, dropping {later === 1 ? "1 tick" : `${later} ticks`}
      </button>
    </div>
  );
}
