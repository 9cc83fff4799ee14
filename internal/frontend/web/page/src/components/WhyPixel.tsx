import { useEffect } from "preact/hooks";
import type { Game } from "../game";
import type { Position, WhyResult } from "../methods";
import { useTask } from "../task";
import { FailureText } from "./FailureText";
import { Path } from "./Path";
import { Place } from "./Place";
import { Progress } from "./Progress";

/** The draws that reached a pixel, from the front, each with the colour that it left and its line. */
export function WhyPixel({ game, pixel }: { game: Game; pixel: Position }) {
  const answer = useTask<WhyResult>();
  const point = `${pixel.x},${pixel.y}`;
  useEffect(() => answer.start("replaying", (options) => game.ask("why", { pixel: point }, options)), [pixel]);
  return (
    <section class="section">
      <h3>
        Draws at {point} {answer.result && `in tick ${answer.result.tick}`}
      </h3>
      <Progress text={answer.progress} />
      <FailureText failure={answer.failure} />
      {answer.result?.draws?.toReversed().map((draw) => (
        <Place key={draw} site={draw}>
          <span class="swatch" title={draw.color} style={{ background: draw.color, marginLeft: `${draw.depth}em` }} />
          {draw.text ? <span class="clipped">{draw.text}</span> : <Path text={draw.source ?? draw.kind} />}
        </Place>
      ))}
      {answer.result?.notes && <p class="faint">{answer.result.notes.join("; ")}</p>}
    </section>
  );
}
