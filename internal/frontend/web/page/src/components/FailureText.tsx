import type { Error as Failure } from "../methods";

/** An error in full, with the game's stack and last output. */
export function FailureText({ failure }: { failure?: Failure }) {
  if (!failure) {
    return null;
  }
  const details = [failure.stack, failure.output].filter(Boolean).join("\n\n");
  return (
    <div class="failure" role="alert">
      <p>{failure.message}</p>
      {details && <pre>{details}</pre>}
    </div>
  );
}
