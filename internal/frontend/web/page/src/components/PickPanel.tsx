import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { expectCondition } from "../checks";
import type { Game } from "../game";
import type { Picked, Position } from "../methods";
import { notify, notifyError } from "../notice";
import { shortcuts } from "../shortcuts";
import { useTask } from "../task";
import { Empty } from "./Empty";
import { FailureText } from "./FailureText";
import { IconButton } from "./IconButton";
import { Progress } from "./Progress";
import { Values } from "./StateTree";
import { WhyPixel } from "./WhyPixel";

export function PickPanel({ game }: { game: Game }) {
  const pixel = game.inspector.pickedPixel.value;
  if (!pixel) {
    return (
      <Empty title="Nothing is picked">
        {game.inspector.isPicking.value ? (
          "Click"
        ) : (
          <>
            Press <kbd>{shortcuts.pick.key}</kbd> and click
          </>
        )}{" "}
        a sprite or some text, to see its name, its state and the line that drew it.
      </Empty>
    );
  }
  return (
    <div class="panel picked">
      <Description game={game} pixel={pixel} />
      <WhyPixel game={game} pixel={pixel} />
    </div>
  );
}

function Description({ game, pixel }: { game: Game; pixel: Position }) {
  const picking = useTask<Picked>();
  useEffect(() => picking.start("looking", (options) => game.ask("pick", pixel, options)), [pixel]);
  const { thing, locator, condition, related = [] } = picking.result ?? {};
  if (!thing) {
    return (
      <section class="section">
        <Progress text={picking.progress} />
        <FailureText failure={picking.failure} />
        {picking.result && <p class="faint">The last frame drew nothing there.</p>}
      </section>
    );
  }
  return (
    <>
      <section class="section">
        <h2>{thing.name || thing.kind}</h2>
        <p class="faint">
          {thing.kind}, {thing.width}×{thing.height} at {thing.x},{thing.y}
          {thing.file && thing.file !== thing.name && `, from ${thing.file}`}
        </p>
        {locator && <Snippet label="locator" code={locator} />}
        {condition && (
          <Snippet label="condition" code={condition}>
            <IconButton
              icon="check"
              label="Check this in the recording"
              onClick={() => expectCondition(game, condition)}
            />
          </Snippet>
        )}
      </section>
      {related.length > 0 && (
        <section class="section">
          <h3>{thing.kind === "text" ? "Values that it may show" : "Values that hold its image"}</h3>
          <Values game={game} paths={related} />
        </section>
      )}
    </>
  );
}

function Snippet({ label, code, children }: { label: string; code: string; children?: ComponentChildren }) {
  const copy = () => navigator.clipboard.writeText(code).then(() => notify(`Copied the ${label}`), notifyError);
  return (
    <div class="snippet">
      <code>{code}</code>
      {children}
      <IconButton icon="copy" label={`Copy the ${label}`} onClick={copy} />
    </div>
  );
}
