import { find } from "./find";

/** Lets the slider, or a drag on the picture, move the line between the expected and the actual picture. */
export function setUpWipe(mismatch: HTMLElement) {
  const stage = find(mismatch, ".compare");
  const slider = find<HTMLInputElement>(mismatch, "input");
  const max = Number(slider.max);

  function showSplit() {
    stage.style.setProperty("--split", `${(100 * slider.valueAsNumber) / max}%`);
  }

  function followPointer(event: PointerEvent) {
    if (event.buttons === 0) {
      return;
    }
    const offset = event.clientX - stage.getBoundingClientRect().left;
    slider.valueAsNumber = (max * offset) / stage.clientWidth;
    showSplit();
  }

  slider.addEventListener("input", showSplit);
  stage.addEventListener("pointerdown", followPointer);
  stage.addEventListener("pointermove", followPointer);
}
