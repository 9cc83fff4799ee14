import type { ComponentChildren } from "preact";

/** Stands in for content that is not there, and says how to get some. */
export function Empty({ title, children }: { title: string; children: ComponentChildren }) {
  return (
    <div class="empty">
      <h2>{title}</h2>
      <p>{children}</p>
    </div>
  );
}
