import type { Game } from "../game";
import { useReading } from "../reading";
import { Chart } from "./Chart";

const shownTicks = 120;

/** What the last ticks have cost. The figures are the last tick's, and the line is Update and Draw together. */
export function CostOverlay({ game }: { game: Game }) {
  const params = () => ({ since: Math.max(game.tick.peek() - shownTicks, 0), limit: shownTicks });
  const { result, failure } = useReading(game, "tick_costs", params);
  const last = result?.ticks.at(-1);
  if (!result || !last) {
    return failure ? <div class="costs">{failure.message}</div> : null;
  }
  const samples = result.ticks.map((cost) => ({ tick: cost.tick, value: cost.update_ms + cost.draw_ms }));
  const slowest = Math.max(...samples.map((sample) => sample.value));
  return (
    <div class="costs">
      <Chart samples={samples} low={0} high={slowest} />
      <dl>
        <dt>Slowest</dt> <dd>{slowest.toFixed(2)} ms</dd>
        <dt>Update</dt> <dd>{last.update_ms.toFixed(2)} ms</dd>
        <dt>Draw</dt> <dd>{last.draw_ms.toFixed(2)} ms</dd>
        <dt>Draws</dt> <dd>{last.draws}</dd>
        <dt>Draw calls</dt> <dd>{last.draw_calls}</dd>
      </dl>
    </div>
  );
}
