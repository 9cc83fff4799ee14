// The connection to "ebipilot ui". socket.go is the other end.
import { signal } from "@preact/signals";
import type { Error as Failure, Methods, Response } from "./methods";

export type Method = keyof Methods;
export type Params<M extends Method> = Methods[M]["params"];
export type Result<M extends Method> = Methods[M]["result"];

export interface CallOptions {
  /** Cancels the call, which then fails. */
  signal?: AbortSignal;
  /** Is told how far a slow call has got. */
  onProgress?: (text: string) => void;
}

/** A call that has failed. */
export class CallError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

/** Returns what went wrong, whatever was thrown. */
export function failureOf(error: unknown): Failure {
  return error instanceof CallError ? error.failure : { kind: "refused", message: String(error) };
}

/** Is true once the server has gone. It does not come back, as its next start has another address. */
export const isDisconnected = signal(false);

const socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
const isOpen = new Promise((resolve) => socket.addEventListener("open", resolve));
/** Has a listener for each call that is under way, by the call's id. */
const listeners = new Map<number, (response: Response) => void>();
let lastID = 0;

socket.addEventListener("message", (event) => {
  const response: Response = JSON.parse(event.data);
  listeners.get(response.id)?.(response);
});
socket.addEventListener("close", () => {
  isDisconnected.value = true;
});

/** Calls a method of the server. After a disconnection it never settles, which stops whatever waits for it. */
export async function call<M extends Method>(
  method: M,
  params: Params<M>,
  { signal, onProgress }: CallOptions = {},
): Promise<Result<M>> {
  await isOpen;
  signal?.throwIfAborted();
  const id = ++lastID;
  const cancel = () => send({ id, cancel: true });
  signal?.addEventListener("abort", cancel);
  const response = await new Promise<Response>((resolve) => {
    listeners.set(id, (message) => (message.progress ? onProgress?.(message.progress) : resolve(message)));
    send({ id, method, params });
  });
  listeners.delete(id);
  signal?.removeEventListener("abort", cancel);
  signal?.throwIfAborted();
  if (response.error) {
    throw new CallError(response.error);
  }
  return response.result as Result<M>;
}

function send(request: object) {
  if (socket.readyState === WebSocket.OPEN) {
    socket.send(JSON.stringify(request));
  }
}
