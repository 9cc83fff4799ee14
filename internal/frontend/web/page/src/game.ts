import { batch, computed, signal } from "@preact/signals";
import { Inspector } from "./inspector";
import { Log } from "./log";
import type { Error as Failure, Frame, Opened, StatusResult } from "./methods";
import { notifyError } from "./notice";
import { nextPaint, repeat, sleep } from "./pace";
import { decode, type Picture } from "./picture";
import { call, type Method, type Params, type Result } from "./server";

const healthIntervalMS = 100;
const logIntervalMS = 250;
const retryMS = 250;

export const speeds = [0.1, 0.25, 0.5, 1, 2, 4, 8];

/** What the page knows of the game that it shows, and what it can do to it. */
export class Game {
  /** The last status that the game gave. It stays when the game ends. */
  readonly status = signal<StatusResult>();
  readonly ended = signal<Failure>();
  readonly phase = computed(() => (this.ended.value ? "ended" : (this.status.value?.state ?? "connecting")));
  readonly canRun = computed(() => this.phase.value === "running" || this.phase.value === "paused");
  /** A game that was started by hand keeps no input to go back with. */
  readonly canGoBack = computed(() => Boolean(this.status.value?.owner_socket));
  readonly speed = computed(() => this.status.value?.speed ?? 1);
  readonly picture = signal<Picture>();
  readonly tick = computed(() => {
    // The picture is the more recent of the two while the game runs.
    const pictured = this.phase.value === "running" ? this.picture.value?.tick : undefined;
    return Math.max(pictured ?? 0, this.status.value?.tick ?? 0, this.ended.value?.tick ?? 0);
  });
  /** Counts the actions, any of which may have changed the game between two ticks. */
  private readonly actionsDone = signal(0);
  /** Changes whenever what has been read from the game may be out of date. */
  readonly moment = computed(() => `${this.status.value?.pid} ${this.tick.value} ${this.actionsDone.value}`);
  readonly inspector = new Inspector();
  readonly log = new Log();
  /** Says how far a slow action has got. It is empty if none is under way. */
  readonly progress = signal("");
  /** Is set once the user has chosen to look at a game that skips Draw. */
  readonly mayDraw = signal(false);
  /** Is true while the keyboard and the mouse go to the game. */
  readonly hasControls = signal(false);

  private readonly closing = new AbortController();
  private awaitingFrame = new AbortController();
  private queue: Promise<unknown> = Promise.resolve();
  private actions = 0;

  constructor(readonly opened: Opened) {
    const { signal } = this.closing;
    void repeat(signal, healthIntervalMS, () => this.checkHealth());
    void repeat(signal, logIntervalMS, () => this.log.update(this.status.value?.pid, signal));
    void this.followScreen();
    // Input would disturb whoever drives a game that is someone else's.
    this.hasControls.value = opened.launched;
  }

  close() {
    this.closing.abort();
    this.awaitingFrame.abort();
  }

  get isBusy(): boolean {
    return this.actions > 0;
  }

  /** Runs work once all that was queued before it is done. The server would run calls side by side. */
  inOrder<T>(work: () => Promise<T>): Promise<T> {
    const done = this.queue.then(work);
    this.queue = done.catch(() => {});
    return done;
  }

  /** Does something to the game. If that fails, it tells the user and returns undefined. */
  async act<M extends Method>(method: M, params: Params<M>): Promise<Result<M> | undefined> {
    const { signal } = this.closing;
    const onProgress = (text: string) => {
      this.progress.value = text;
    };
    this.actions++;
    try {
      return await this.inOrder(() => call(method, params, { signal, onProgress }));
    } catch (error) {
      if (!signal.aborted) {
        notifyError(error);
      }
      return undefined;
    } finally {
      await this.checkHealth().catch(() => {});
      this.progress.value = "";
      this.actions--;
      this.actionsDone.value++;
    }
  }

  async togglePause() {
    const isRunning = this.phase.value === "running";
    await this.act(isRunning ? "pause" : "resume", {});
  }

  async step() {
    await this.act("step", { ticks: 1 });
  }

  async stepBack() {
    await this.act("step", { back: 1 });
  }

  /** Goes to the next of the speeds, up or down. */
  async changeSpeed(direction: 1 | -1) {
    const now = this.speed.value;
    const factor = direction > 0 ? speeds.find((speed) => speed > now) : speeds.findLast((speed) => speed < now);
    if (factor) {
      await this.act("speed", { factor });
    }
  }

  /** Starts or stops picking. A game that runs is paused, or what is picked would be gone by the time it is explained. */
  async togglePicking() {
    const { isPicking, panel } = this.inspector;
    isPicking.value = !isPicking.value;
    if (!isPicking.value) {
      return;
    }
    panel.value = "Pick";
    this.hasControls.value = false;
    if (this.phase.value === "running") {
      await this.act("pause", {});
    }
  }

  toggleControls() {
    this.inspector.isPicking.value = false;
    this.hasControls.value = !this.hasControls.value;
  }

  allowDraw() {
    this.mayDraw.value = true;
    this.awaitingFrame.abort();
  }

  private async checkHealth() {
    const { status, ended } = await call("health", {}, { signal: this.closing.signal });
    batch(() => {
      this.status.value = status ?? this.status.value;
      this.ended.value = ended;
    });
  }

  /** Asks for a frame while the one before is being shown, and for no more than that. */
  private async followScreen() {
    let showing = Promise.resolve();
    while (!this.closing.signal.aborted) {
      this.awaitingFrame = new AbortController();
      try {
        const frame = await call("frame", { may_draw: this.mayDraw.value }, { signal: this.awaitingFrame.signal });
        await showing;
        showing = this.show(frame).catch(notifyError);
      } catch {
        // The game's health says what is wrong.
        await sleep(retryMS);
      }
    }
  }

  private async show(frame: Frame) {
    const former = this.picture.value;
    this.picture.value = await decode(frame);
    await nextPaint();
    former?.bitmap.close();
  }
}
