import { signal } from "@preact/signals";
import { failureOf } from "./server";

/** The message in the page's corner. */
export const notice = signal<{ text: string; isError: boolean }>();

export function notify(text: string) {
  notice.value = { text, isError: false };
}

export function notifyError(error: unknown) {
  notice.value = { text: failureOf(error).message, isError: true };
}
