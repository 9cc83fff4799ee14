import { useLayoutEffect, useRef } from "preact/hooks";
import { setUpReport } from "../report/setup";

/** A piece of a static report. The server's templates have made it, and have escaped all of a game's text. */
export function ReportPart({ html }: { html: string }) {
  const root = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (root.current) {
      root.current.innerHTML = html;
      setUpReport(root.current);
    }
  }, [html]);
  return <div class="report" ref={root} />;
}
