import { useEffect } from "preact/hooks";
import { notice } from "../notice";
import { IconButton } from "./IconButton";

const shownMS = 4000;

function dismiss() {
  notice.value = undefined;
}

/** The message in the page's corner. An error stays until it is dismissed. */
export function Notice() {
  const shown = notice.value;
  useEffect(() => {
    const timer = shown && !shown.isError ? setTimeout(dismiss, shownMS) : undefined;
    return () => clearTimeout(timer);
  }, [shown]);
  if (!shown) {
    return null;
  }
  return (
    <div class="notice" role="alert" data-error={shown.isError}>
      <p>{shown.text}</p>
      <IconButton icon="close" label="Dismiss" onClick={dismiss} />
    </div>
  );
}
