/** Says that something is under way. With no text it shows nothing. */
export function Progress({ text }: { text: string }) {
  return text ? (
    <span class="progress" role="status">
      {text}
    </span>
  ) : null;
}
