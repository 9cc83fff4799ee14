/** A state path. If it does not fit, its start is cut off, as its end says more. */
export function Path({ text }: { text: string }) {
  return (
    <span class="path clipped">
      <bdi>{text}</bdi>
    </span>
  );
}
