import { type Signal, signal } from "@preact/signals";
import type { Position } from "./methods";

export const panels = ["State", "Pick", "Log", "Record"] as const;

/** What the user has chosen to look at in a game. It outlasts the panels that show it. */
export class Inspector {
  readonly panel = signal<(typeof panels)[number]>("State");
  /** The paths whose rows are open, and those whose numbers are plotted. */
  readonly opened = signal<string[]>([]);
  readonly plotted = signal<string[]>([]);
  readonly query = signal("");
  /** The path that "why" has been asked of. Asking again makes a new object. */
  readonly question = signal<{ path: string }>();
  readonly isPicking = signal(false);
  readonly pickedPixel = signal<Position>();
  readonly showsCosts = signal(false);
}

/** Adds a path to a list, or takes it out. */
export function toggle(paths: Signal<string[]>, path: string) {
  paths.value = paths.value.includes(path) ? paths.value.filter((other) => other !== path) : [...paths.value, path];
}
