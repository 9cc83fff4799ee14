// Package report's templates make the HTML that both a static report and the page show. This brings it to life.
import { setUpCopy } from "./copy";
import { setUpFilm, setUpFilmPair } from "./film";
import { findAll } from "./find";
import { setUpPicture } from "./picture";
import { setUpWipe } from "./wipe";

/** Sets up all that is within an element, which has no more than one test. */
export function setUpReport(root: Element) {
  findAll<HTMLImageElement>(root, ".stage img").forEach(setUpPicture);
  findAll(root, ".mismatch:has(.compare)").forEach(setUpWipe);
  findAll(root, ".command").forEach(setUpCopy);
  findAll(root, ".films").forEach(setUpFilmPair);
  for (const film of findAll(root, ".film")) {
    setUpFilm(film, findAll(root, ".steps tr[data-tick]"));
  }
  // What led to a failure is at the end of the steps and the log.
  for (const pane of findAll(root, ".steps, .log")) {
    pane.scrollTop = pane.scrollHeight;
  }
}
