import { signal } from "@preact/signals";
import type { LogLine } from "./methods";
import { call } from "./server";

const maxLines = 1000;

export interface NumberedLine extends LogLine {
  id: number;
}

/** The last lines that a game has printed. */
export class Log {
  readonly lines = signal<NumberedLine[]>([]);
  /** Each process has a log of its own. This is the one that the cursor belongs to. */
  private pid?: number;
  private cursor = 0;
  private count = 0;

  /** Reads what is new. */
  async update(pid: number | undefined, signal: AbortSignal) {
    const isSameProcess = pid === this.pid;
    const result = await call("logs", { cursor: isSameProcess ? this.cursor : 0 }, { signal });
    this.pid = pid;
    this.cursor = result.cursor;
    if (!isSameProcess || result.lines.length > 0) {
      this.lines.value = this.append(isSameProcess ? this.lines.value : [], result.lines);
    }
  }

  private append(earlier: NumberedLine[], added: LogLine[]): NumberedLine[] {
    const lines = [...earlier];
    for (const line of added) {
      const unfinished = lines.at(-1)?.partial ? lines.pop() : undefined;
      const text = (unfinished?.text ?? "") + line.text;
      lines.push({ id: this.count++, tick: unfinished?.tick ?? line.tick, text, partial: line.partial });
    }
    return lines.slice(-maxLines);
  }
}
