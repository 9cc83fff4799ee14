import type { Error as Failure } from "../methods";

/** An error in full, with the game's stack and last output. It looks as it does in a report. */
export function FailureText({ failure }: { failure?: Failure }) {
  if (!failure) {
    return null;
  }
  const details = [failure.stack, failure.output].filter(Boolean).join("\n\n");
  return (
    <div class="failure report" role="alert">
      <pre class="message">{failure.message}</pre>
      {details && <pre class="stack">{details}</pre>}
    </div>
  );
}
