import { batch, computed, signal } from "@preact/signals";
import { Inspector } from "./inspector";
import { Log } from "./log";
import type { Error as Failure, Frame, Opened, StatusResult } from "./methods";
import { notifyError } from "./notice";
import { nextPaint, repeat, sleep } from "./pace";
import { Past } from "./past";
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
  readonly lastTick = computed(() => Math.max(this.status.value?.tick ?? 1, this.ended.value?.tick ?? 1));
  readonly past = new Past();
  private readonly livePicture = signal<Picture>();
  /** The picture and the tick that the page shows. */
  readonly picture = computed(() => this.past.picture.value ?? this.livePicture.value);
  readonly tick = computed(() => {
    // While the game runs, its picture is more recent than its status.
    const pictured = this.phase.value === "running" ? this.livePicture.value?.tick : undefined;
    return this.past.picture.value?.tick ?? Math.max(pictured ?? 0, this.lastTick.value);
  });
  /** Counts the actions, any of which may have changed the game between two ticks. */
  private readonly actionsDone = signal(0);
  /** These change whenever what has been read may be out of date: of the game itself, and of the tick that is shown. */
  readonly presentMoment = computed(() => `${this.status.value?.pid} ${this.lastTick.value} ${this.actionsDone.value}`);
  readonly moment = computed(() => `${this.presentMoment.value} ${this.tick.value}`);
  /** Changes with what the user has done, and with the game's process. What is shown then follows without a rest. */
  readonly jump = computed(
    () => `${this.status.value?.pid} ${this.actionsDone.value} ${this.past.picture.value?.tick}`,
  );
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
    this.past.cancel();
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

  /** Pauses a game that runs. To pause any other would fail the commands that it is running ticks for. */
  async pause() {
    if (this.phase.value === "running") {
      await this.act("pause", {});
    }
  }

  /** A game resumes from its own tick, whichever one is shown. */
  async togglePause() {
    if (this.phase.value === "running") {
      return this.pause();
    }
    void this.past.goTo(undefined);
    await this.act("resume", {});
  }

  async step() {
    const tick = this.past.wanted.value;
    await (tick ? this.lookAt(tick + 1) : this.act("step", { ticks: 1 }));
  }

  async stepBack() {
    await this.pause();
    await this.lookAt((this.past.wanted.value ?? this.lastTick.value) - 1);
  }

  /** Shows a tick of the run. The game is paused, so that nothing is missed meanwhile. */
  async lookAt(tick: number) {
    if (!this.isBusy) {
      void this.pause();
    }
    await this.past.goTo(tick < this.lastTick.value ? Math.max(tick, 1) : undefined);
  }

  /** Makes an earlier tick the present, and drops those after it. */
  async rewindTo(tick: number) {
    await this.act("rewind", { to: String(tick) });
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
    await this.pause();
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
    const isNewProcess = status !== undefined && status.pid !== this.status.value?.pid;
    if (isNewProcess && this.past.wanted.value) {
      // After a rewind or a reset, the tick that is shown may no longer be part of the run.
      void this.past.goTo(undefined);
    }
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
    const former = this.livePicture.value;
    this.livePicture.value = await decode(frame);
    await nextPaint();
    former?.bitmap.close();
  }
}
