import { useSignal } from "@preact/signals";
import { useEffect, useLayoutEffect, useRef } from "preact/hooks";
import type { Game } from "../game";
import { positionOf } from "../input";
import type { Box, Position, Size, Thing } from "../methods";
import { call } from "../server";

/** How far each arrow key moves the pointer, in the game's pixels. */
const arrows: Record<string, Position> = {
  ArrowLeft: { x: -4, y: 0 },
  ArrowRight: { x: 4, y: 0 },
  ArrowUp: { x: 0, y: -4 },
  ArrowDown: { x: 0, y: 4 },
};

/** Lies over the screen while the user picks, and outlines what the pointer is on. */
export function PickLayer({ game, screen }: { game: Game; screen: Size }) {
  const layer = useRef<HTMLButtonElement>(null);
  const pointer = useSignal<Position>({ x: screen.width >> 1, y: screen.height >> 1 });
  const thing = useThingAt(pointer.value, game.moment.value);
  useLayoutEffect(() => layer.current?.focus({ preventScroll: true }), []);

  function onKeyDown(event: KeyboardEvent) {
    const arrow = arrows[event.key];
    if (arrow) {
      event.preventDefault();
      const within = (value: number, size: number) => Math.min(Math.max(value, 0), size - 1);
      const { x, y } = pointer.value;
      pointer.value = { x: within(x + arrow.x, screen.width), y: within(y + arrow.y, screen.height) };
    }
    if (event.key === "Escape") {
      void game.togglePicking();
    }
  }

  function follow(event: MouseEvent) {
    pointer.value = positionOf(event, event.currentTarget as Element, screen);
  }

  const place = (box: Box) => ({
    left: `${(100 * box.x) / screen.width}%`,
    top: `${(100 * box.y) / screen.height}%`,
    width: `${(100 * box.width) / screen.width}%`,
    height: `${(100 * box.height) / screen.height}%`,
  });
  return (
    <button
      type="button"
      ref={layer}
      class="pick-layer"
      aria-label="Move with the arrow keys, and pick with Enter"
      onMouseMove={follow}
      onMouseDown={follow}
      onKeyDown={onKeyDown}
      onClick={() => {
        game.inspector.pickedPixel.value = { ...pointer.value };
        game.inspector.panel.value = "Pick";
      }}
    >
      {thing && (
        <span
          class="outline"
          style={place(thing)}
          data-top={thing.y < screen.height / 8}
          data-large={thing.height > screen.height / 2}
          data-right={thing.x > screen.width / 2}
        >
          <span>{thing.name || thing.kind}</span>
        </span>
      )}
      <span class="pointer" style={place({ ...pointer.value, width: 1, height: 1 })} />
    </button>
  );
}

/** Asks what is at a pixel, with one call at a time. The pixels that the pointer passes meanwhile are skipped. */
function useThingAt(pixel: Position, moment: string): Thing | undefined {
  const thing = useSignal<Thing>();
  const asking = useRef<Promise<unknown>>(Promise.resolve());
  useEffect(() => {
    let isLatest = true;
    asking.current = asking.current.then(async () => {
      if (isLatest) {
        thing.value = (await call("hover", pixel).catch(() => undefined))?.thing;
      }
    });
    return () => {
      isLatest = false;
    };
  }, [pixel.x, pixel.y, moment]);
  return thing.value;
}
