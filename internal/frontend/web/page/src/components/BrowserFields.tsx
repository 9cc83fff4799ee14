import { useSignal } from "@preact/signals";
import type { Project } from "../methods";

/** The fields "browser" and "device" of a form. That has no device unless it has a browser. */
export function BrowserFields({ project }: { project: Project }) {
  const isInBrowser = useSignal(project.browser);
  return (
    <>
      <label>
        <input
          type="checkbox"
          name="browser"
          checked={isInBrowser.value}
          onChange={(event) => {
            isInBrowser.value = event.currentTarget.checked;
          }}
        />{" "}
        Run the js/wasm build in Chrome
      </label>
      <select name="device" aria-label="The device that Chrome emulates" disabled={!isInBrowser.value}>
        {["desktop", "phone"].map((device) => (
          <option key={device} selected={device === project.device}>
            {device}
          </option>
        ))}
      </select>
    </>
  );
}
