// Sends the keyboard and the mouse to the game, while its canvas has the focus.
import type { Game } from "./game";
import type { Position, Size } from "./methods";
import { notifyError } from "./notice";
import { CallError, call, type Method, type Params } from "./server";

/** The engine's names for the buttons, by the browser's numbers. */
const buttons = ["left", "middle", "right", "MouseButton3", "MouseButton4"];
/** How far a browser scrolls for one notch of a wheel, by WheelEvent.deltaMode: pixels, lines and pages. */
const notches = [100, 3, 1];

/** Returns the pixel that the mouse is over, of a screen of some size that an element shows. */
export function positionOf(event: MouseEvent, element: Element, screen: Size): Position {
  const box = element.getBoundingClientRect();
  return {
    x: Math.floor(((event.clientX - box.left) / box.width) * screen.width),
    y: Math.floor(((event.clientY - box.top) / box.height) * screen.height),
  };
}

/** Sends input in order. Of the cursor's moves that wait in a row, only the last is sent. */
class Sender {
  private waitingMove?: Position;
  private lastMove?: Position;

  constructor(private readonly game: Game) {}

  send<M extends Method>(method: M, params: Params<M>) {
    this.waitingMove = undefined;
    this.enqueue(() => this.deliver(method, params));
  }

  move(to: Position) {
    if (to.x === this.lastMove?.x && to.y === this.lastMove.y) {
      return;
    }
    this.lastMove = to;
    if (this.waitingMove) {
      Object.assign(this.waitingMove, to);
      return;
    }
    const move = { ...to };
    this.waitingMove = move;
    this.enqueue(() => {
      if (this.waitingMove === move) {
        this.waitingMove = undefined;
      }
      return this.deliver("move", move);
    });
  }

  /** While the user looks back, the game gets no input but the release of what they held. */
  private async deliver<M extends Method>(method: M, params: Params<M>) {
    if (!this.game.past.isShown.value || method === "release" || method === "release_all") {
      await call(method, params);
    }
  }

  private enqueue(work: () => Promise<unknown>) {
    this.game.giveInput(async () => {
      try {
        await work();
      } catch (error) {
        // A key that the engine lacks is no news, and neither is input to a game that has stopped.
        if (error instanceof CallError && error.failure.kind === "refused") {
          notifyError(error);
        }
      }
    });
  }
}

/** Forwards the canvas's events until the returned function is called, which lets go of everything. */
export function forwardInput(game: Game, canvas: HTMLCanvasElement): () => void {
  const sender = new Sender(game);
  const listening = new AbortController();
  const { signal } = listening;

  function onKey(event: KeyboardEvent) {
    event.preventDefault();
    if (!event.repeat) {
      // The engine names its keys as browsers do.
      sender.send(event.type === "keydown" ? "press" : "release", { key: event.code });
    }
    if (event.type === "keyup" && event.key === "Meta") {
      // macOS reports no release of a key while Command is down.
      sender.send("release_all", {});
    }
  }

  function onPress(event: MouseEvent) {
    sender.send("move", positionOf(event, canvas, canvas));
    sender.send("press", { button: buttons[event.button] });
  }

  function onMove(event: MouseEvent) {
    if (event.target === canvas || event.buttons !== 0) {
      sender.move(positionOf(event, canvas, canvas));
    }
  }

  function onWheel(event: WheelEvent) {
    event.preventDefault();
    const notch = notches[event.deltaMode] ?? 1;
    sender.send("wheel", { x: -event.deltaX / notch, y: -event.deltaY / notch, async: true });
  }

  canvas.addEventListener("keydown", onKey, { signal });
  canvas.addEventListener("keyup", onKey, { signal });
  canvas.addEventListener("mousedown", onPress, { signal });
  canvas.addEventListener("wheel", onWheel, { signal, passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault(), { signal });
  // A drag may leave the canvas.
  window.addEventListener("mousemove", onMove, { signal });
  window.addEventListener("mouseup", (event) => sender.send("release", { button: buttons[event.button] }), { signal });

  return () => {
    listening.abort();
    sender.send("release_all", {});
  };
}
