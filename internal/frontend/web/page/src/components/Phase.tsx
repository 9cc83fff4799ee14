/** A word for how something is, with a dot of its colour. */
export function Phase({ name }: { name: string }) {
  return (
    <span class="phase" data-phase={name}>
      {name}
    </span>
  );
}
