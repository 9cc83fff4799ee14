import { batch, computed, signal } from "@preact/signals";
import { notifyError } from "./notice";
import { decode, type Picture } from "./picture";
import { type CallOptions, call } from "./server";

/** The earlier tick that the user is looking at, if any. The game itself stays where it is. */
export class Past {
  /** The tick that was last asked for. It is undefined for the present. */
  readonly wanted = signal<number>();
  readonly isShown = computed(() => this.wanted.value !== undefined);
  /** The picture of the tick that the server is at, which may be behind what is wanted. */
  readonly picture = signal<Picture>();
  readonly progress = signal("");

  /** Resolves once the server is at the tick that is wanted. */
  settled = Promise.resolve();

  private isSeeking = false;
  private seeking = new AbortController();

  /** Goes to a tick, or with none to the present. Of the ticks that are asked for meanwhile, only the last is shown. */
  goTo(tick: number | undefined) {
    this.wanted.value = tick;
    if (tick === undefined) {
      this.cancel();
    }
    if (!this.isSeeking) {
      this.settled = this.follow();
    }
  }

  cancel() {
    this.seeking.abort();
  }

  private async follow() {
    this.isSeeking = true;
    let tried: number | undefined;
    do {
      tried = this.wanted.value;
      await this.show(tried);
    } while (this.wanted.value !== tried);
    this.isSeeking = false;
  }

  private async show(tick: number | undefined) {
    this.seeking = new AbortController();
    const options: CallOptions = {
      signal: this.seeking.signal,
      onProgress: (text) => {
        this.progress.value = text;
      },
    };
    const former = this.picture.value;
    let picture: Picture | undefined;
    try {
      if (tick === undefined) {
        await call("to_present", {});
      } else {
        picture = await decode(await call("seek", tick, options));
      }
    } catch (error) {
      if (!options.signal?.aborted) {
        notifyError(error);
        this.wanted.value = undefined;
      }
    }
    batch(() => {
      this.picture.value = picture;
      this.progress.value = "";
    });
    former?.bitmap.close();
  }
}
