import { effect, useComputed, useSignal } from "@preact/signals";
import type { RefObject } from "preact";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Game } from "../game";
import { forwardInput } from "../input";
import { Empty } from "./Empty";
import { PickLayer } from "./PickLayer";
import { Progress } from "./Progress";

interface Props {
  game: Game;
  /** How many of the display's pixels one of the game's takes. With 0, the screen is as large as fits. */
  zoom: number;
}

/** The game's picture, which takes its input. */
export function Screen({ game, zoom }: Props) {
  const viewport = useRef<HTMLDivElement>(null);
  const room = useRoom(viewport);
  const width = useComputed(() => game.picture.value?.bitmap.width ?? 0).value;
  const height = useComputed(() => game.picture.value?.bitmap.height ?? 0).value;
  const fitting = Math.min(room.width / width, room.height / height);
  // At any other scale than a whole number, some of the game's pixels would be wider than others.
  const scale = zoom || Math.floor(fitting) || fitting;
  const size = { width: `${(width * scale) / room.density}px`, height: `${(height * scale) / room.density}px` };
  return (
    <div class="viewport" ref={viewport}>
      {width === 0 ? (
        <NoPicture game={game} />
      ) : (
        <div class="screen" style={size} data-shrunk={scale < 1}>
          <Canvas game={game} />
          {game.inspector.isPicking.value && <PickLayer game={game} screen={{ width, height }} />}
        </div>
      )}
      <Caveat game={game} />
    </div>
  );
}

/** Returns the size of an element's content in the display's pixels, and how many of those make a CSS pixel. */
function useRoom(element: RefObject<HTMLElement | null>) {
  const room = useSignal({ width: 0, height: 0, density: 1 });
  useEffect(() => {
    const observer = new ResizeObserver(([entry]) => {
      const { width = 0, height = 0 } = entry?.contentRect ?? {};
      room.value = { width: width * devicePixelRatio, height: height * devicePixelRatio, density: devicePixelRatio };
    });
    if (element.current) {
      observer.observe(element.current);
    }
    return () => observer.disconnect();
  }, []);
  return room.value;
}

/** Is useSignalEffect without its wait for the next paint, in which keys would be lost and a picture would grow old. */
function useInstantEffect(run: () => (() => void) | undefined) {
  useLayoutEffect(() => effect(run), []);
}

function Canvas({ game }: { game: Game }) {
  const ref = useRef<HTMLCanvasElement>(null);

  useInstantEffect(() => {
    const picture = game.picture.value;
    const canvas = ref.current;
    if (picture && canvas) {
      draw(canvas, picture.bitmap);
      canvas.dataset.tick = String(picture.tick);
    }
  });

  useInstantEffect(() => {
    const canvas = ref.current;
    if (!game.hasControls.value || !canvas) {
      return;
    }
    canvas.focus({ preventScroll: true });
    return forwardInput(game, canvas);
  });

  // The click that gives the game the controls is not one for the game. Tab alone gives it none, or it could not go on.
  return (
    <canvas
      ref={ref}
      tabIndex={0}
      aria-label="The game's screen"
      data-playing={game.hasControls.value}
      onClick={() => {
        game.hasControls.value = true;
      }}
      onBlur={() => {
        game.hasControls.value = false;
      }}
    />
  );
}

function draw(canvas: HTMLCanvasElement, bitmap: ImageBitmap) {
  // Setting the size costs a new buffer, even if it is the same.
  if (canvas.width !== bitmap.width || canvas.height !== bitmap.height) {
    canvas.width = bitmap.width;
    canvas.height = bitmap.height;
  }
  const context = canvas.getContext("2d", { alpha: false });
  if (context) {
    context.globalCompositeOperation = "copy";
    context.drawImage(bitmap, 0, 0);
  }
}

function NoPicture({ game }: { game: Game }) {
  if (game.status.value?.skip_draw && !game.mayDraw.value) {
    return <Empty title="This game skips Draw">A look at its screen would call Draw, which may change the game.</Empty>;
  }
  const mayCome = game.phase.value !== "ended" && game.phase.value !== "stalled";
  return <Progress text={mayCome ? "waiting for a picture" : ""} />;
}

/** Says why the picture is not that of the game's last tick. */
function Caveat({ game }: { game: Game }) {
  const isWithheld = useComputed(() => game.status.value?.skip_draw && !game.mayDraw.value).value;
  const isInexact = useComputed(() => game.picture.value?.inexact).value;
  if (isWithheld) {
    return (
      <button type="button" class="caveat" onClick={() => game.allowDraw()}>
        Draw is skipped. Look anyway
      </button>
    );
  }
  return isInexact ? <span class="caveat">Not exact: some earlier frames were not rendered</span> : null;
}
