import { batch, computed, signal } from "@preact/signals";
import { Inspector } from "./inspector";
import { Log } from "./log";
import type { Error as Failure, Frame, Opened, StatusResult } from "./methods";
import { notifyError } from "./notice";
import { nextPaint, repeat, sleep } from "./pace";
import { Past } from "./past";
import { decode, type Picture } from "./picture";
import { type CallOptions, call, type Method, type Params, type Result } from "./server";

const healthIntervalMS = 100;
const logIntervalMS = 250;
const retryMS = 250;
/**
 * How long a frame waits for the one before it to be painted, before it takes its place. With no wait, jitter would
 * drop frames. With no limit, one late paint would leave all later frames one behind.
 */
const paintWaitMS = 6;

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
  /** Is true from a restart or a rewind until the next picture. */
  private readonly isPictureOfFormerRun = signal(false);
  /** The picture and the tick that the page shows. */
  readonly picture = computed(() => this.past.picture.value ?? this.livePicture.value);
  readonly tick = computed(() => {
    // While the game runs, its picture is more recent than its status.
    const isCurrent = this.phase.value === "running" && !this.isPictureOfFormerRun.value;
    const pictured = isCurrent ? this.livePicture.value?.tick : undefined;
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
  private inputs: Promise<unknown> = Promise.resolve();
  private actions = 0;
  private readonly healthChecks = { started: 0, shown: 0 };

  constructor(readonly opened: Opened) {
    const { signal } = this.closing;
    void repeat(signal, healthIntervalMS, () => this.checkHealth());
    void repeat(signal, logIntervalMS, () => this.log.update(this.status.value?.pid, signal));
    void this.followScreen();
    // Input would disturb whoever drives a game that is someone else's, and would change a run that is to be looked at.
    this.hasControls.value = opened.launched && !opened.tick && !opened.failure;
    const { tick } = opened;
    if (tick) {
      void this.perform(() => this.checkHealth().then(() => this.goTo(tick)));
    }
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

  /**
   * Is inOrder for input, whose work must not fail. A game that is stuck answers none, so then only later input waits
   * for it, and the user can still look back or restart.
   */
  giveInput(work: () => Promise<void>) {
    void this.inOrder(async () => {
      this.inputs = this.inputs.then(work);
      let unsubscribe = () => {};
      const isStuck = new Promise<void>((resolve) => {
        unsubscribe = this.phase.subscribe((phase) => phase === "stalled" && resolve());
      });
      await Promise.race([this.inputs, isStuck]);
      unsubscribe();
    });
  }

  /** Waits for all that the user has done so far, and for the tick that they have asked to see. */
  async settle() {
    await this.queue;
    await this.past.settled;
  }

  /** Asks about the tick that the user's actions so far lead to. Later ones do not wait for the answer. */
  async ask<M extends Method>(method: M, params: Params<M>, options?: CallOptions): Promise<Result<M>> {
    await this.settle();
    return call(method, params, options);
  }

  /** Does something to the game. If that fails, it tells the user and returns undefined. */
  act<M extends Method>(method: M, params: Params<M>): Promise<Result<M> | undefined> {
    return this.perform(() => this.send(method, params));
  }

  /** Is act, but pauses the game first, so that the call is about the tick that the user sees. */
  actPaused<M extends Method>(method: M, params: Params<M>): Promise<Result<M> | undefined> {
    return this.perform(async () => {
      await this.pauseIfRunning();
      return this.send(method, params);
    });
  }

  /** A game resumes from its own tick, whichever one is shown. */
  togglePause() {
    return this.perform(() => {
      if (this.phase.value === "running") {
        return this.send("pause", {});
      }
      this.past.goTo(undefined);
      return this.send("resume", {});
    });
  }

  step() {
    return this.perform(async () => {
      const tick = this.past.wanted.value;
      if (tick) {
        this.goTo(tick + 1);
      } else {
        await this.send("step", { ticks: 1 });
      }
    });
  }

  stepBack() {
    return this.perform(async () => {
      await this.pauseIfRunning();
      this.goTo((this.past.wanted.value ?? this.lastTick.value) - 1);
    });
  }

  /** Shows a tick of the run. The game is paused, so that nothing is missed meanwhile. */
  lookAt(tick: number) {
    return this.perform(async () => {
      await this.pauseIfRunning();
      this.goTo(tick);
    });
  }

  showPresent() {
    return this.perform(async () => this.past.goTo(undefined));
  }

  /** Makes an earlier tick the present, and drops those after it. */
  rewindTo(tick: number) {
    return this.act("rewind", { to: String(tick) });
  }

  /** Goes to the next of the speeds, up or down. */
  changeSpeed(direction: 1 | -1) {
    return this.perform(async () => {
      const now = this.speed.value;
      const factor = direction > 0 ? speeds.find((speed) => speed > now) : speeds.findLast((speed) => speed < now);
      if (factor) {
        await this.send("speed", { factor });
      }
    });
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
    await this.perform(() => this.pauseIfRunning());
  }

  toggleControls() {
    this.inspector.isPicking.value = false;
    this.hasControls.value = !this.hasControls.value;
  }

  allowDraw() {
    this.mayDraw.value = true;
    this.awaitingFrame.abort();
  }

  /**
   * Runs one of the user's actions in its turn, and tells them if it fails. An action must choose what to do only then,
   * as the ones before it may have changed the game's phase, speed or tick.
   */
  private async perform<T>(action: () => Promise<T>): Promise<T | undefined> {
    this.actions++;
    try {
      return await this.inOrder(action);
    } catch (error) {
      if (!this.closing.signal.aborted) {
        notifyError(error);
      }
      return undefined;
    } finally {
      this.actions--;
    }
  }

  /** Makes a call for the action whose turn it is, and returns once the status shows its effect. */
  private async send<M extends Method>(method: M, params: Params<M>): Promise<Result<M>> {
    const onProgress = (text: string) => {
      this.progress.value = text;
    };
    await this.past.settled;
    try {
      return await call(method, params, { signal: this.closing.signal, onProgress });
    } finally {
      await this.checkHealth().catch(() => {});
      this.progress.value = "";
      this.actionsDone.value++;
    }
  }

  /** To pause a game that does not run would fail the commands that it is running ticks for. */
  private async pauseIfRunning() {
    if (this.phase.value === "running") {
      await this.send("pause", {});
    }
  }

  private goTo(tick: number) {
    this.past.goTo(tick < this.lastTick.value ? Math.max(tick, 1) : undefined);
  }

  private async checkHealth() {
    const check = ++this.healthChecks.started;
    const { status, ended } = await call("health", {}, { signal: this.closing.signal });
    if (check < this.healthChecks.shown) {
      // A later check has overtaken this one.
      return;
    }
    this.healthChecks.shown = check;
    const isNewProcess = status !== undefined && status.pid !== this.status.value?.pid;
    if (isNewProcess && this.past.wanted.value) {
      // After a rewind or a reset, the tick that is shown may no longer be part of the run.
      this.past.goTo(undefined);
    }
    batch(() => {
      this.status.value = status ?? this.status.value;
      this.ended.value = ended;
      this.isPictureOfFormerRun.value ||= isNewProcess;
    });
  }

  /** Asks for each frame as the one before arrives, but only while the browser paints. */
  private async followScreen() {
    let showing = Promise.resolve();
    let painted: Promise<unknown> = Promise.resolve();
    while (!this.closing.signal.aborted) {
      this.awaitingFrame = new AbortController();
      try {
        const frame = await call("frame", { may_draw: this.mayDraw.value }, { signal: this.awaitingFrame.signal });
        await showing;
        const formerPainted = painted;
        await Promise.race([formerPainted, sleep(paintWaitMS)]);
        showing = this.show(frame).catch(notifyError);
        painted = showing.then(nextPaint);
        await formerPainted;
      } catch {
        // The game's health says what is wrong.
        await sleep(retryMS);
      }
    }
  }

  private async show(frame: Frame) {
    const former = this.livePicture.value;
    this.livePicture.value = await decode(frame);
    this.isPictureOfFormerRun.value = false;
    former?.bitmap.close();
  }
}
