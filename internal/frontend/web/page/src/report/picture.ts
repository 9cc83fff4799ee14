/**
 * Keeps a picture's pixels square while it is enlarged, and lets them blend while it is shrunk. It also gives the
 * styles its shape, so that a tall game leaves room for the slider below it.
 */
export function setUpPicture(image: HTMLImageElement) {
  function fit() {
    image.classList.toggle("enlarged", image.clientWidth >= image.naturalWidth);
  }
  function noteShape() {
    const holder = image.closest(".stage")?.parentElement;
    if (image.naturalHeight > 0) {
      holder?.style.setProperty("--ratio", String(image.naturalWidth / image.naturalHeight));
    }
    fit();
  }
  new ResizeObserver(fit).observe(image);
  image.addEventListener("load", noteShape);
  noteShape();
}
