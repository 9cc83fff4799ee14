import { useRef } from "preact/hooks";
import type { Game } from "../game";
import { toggle } from "../inspector";
import { useReading } from "../reading";
import { Chart, type Sample } from "./Chart";
import { IconButton } from "./IconButton";
import { Path } from "./Path";

const intervalMS = 30;
const maxSamples = 300;

export function Plots({ game }: { game: Game }) {
  const paths = game.inspector.plotted.value;
  return paths.length === 0 ? null : (
    <section class="section drawer plots">
      {paths.map((path) => (
        <Plot key={path} game={game} path={path} />
      ))}
    </section>
  );
}

/** A number over the ticks at which it has been read. */
function Plot({ game, path }: { game: Game; path: string }) {
  const { result } = useReading(game, "values", [path], { intervalMS });
  const kept = useRef<Sample[]>([]);
  const value = Number(result?.rows[0]?.literal);
  if (result && Number.isFinite(value)) {
    // Samples beyond the game's own tick are of a future that a rewind has dropped.
    const present = Math.max(result.tick, game.lastTick.peek());
    const others = kept.current.filter(({ tick }) => tick !== result.tick && tick <= present);
    kept.current = [...others, { tick: result.tick, value }].sort((a, b) => a.tick - b.tick).slice(-maxSamples);
  }
  const samples = kept.current;
  const values = samples.map((sample) => sample.value);
  const low = Math.min(...values);
  const high = Math.max(...values);
  return (
    <figure>
      <figcaption class="row">
        <Path text={path} />
        <span class="spacer" />
        <span class="facts">
          {samples.length > 1 ? `${short(low)} to ${short(high)} since tick ${samples[0]?.tick}` : "run some ticks"}
        </span>
        <IconButton icon="close" label={`Stop plotting ${path}`} onClick={() => toggle(game.inspector.plotted, path)} />
      </figcaption>
      <Chart samples={samples} low={low} high={high} />
    </figure>
  );
}

function short(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(4));
}
