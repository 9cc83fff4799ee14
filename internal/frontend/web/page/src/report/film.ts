import { find, findAll } from "./find";

/** Returns the tick of a frame's button or a step's row. */
function tickOf(element: HTMLElement): number {
  return Number(element.dataset.tick);
}

/** Lets a film's slider, or a click on a frame of its strip, choose the frame to show. */
function setUpStrip(film: HTMLElement, show: (frame: HTMLElement) => void) {
  const strip = find(film, ".strip");
  const frames = findAll(strip, "button");
  const slider = find<HTMLInputElement>(film, "input");

  function choose(index: number) {
    const frame = frames[index];
    if (!frame) {
      return;
    }
    slider.valueAsNumber = index + 1;
    for (const other of frames) {
      other.classList.toggle("chosen", other === frame);
    }
    strip.scrollLeft = frame.offsetLeft - strip.clientWidth / 2;
    show(frame);
  }

  for (const [index, frame] of frames.entries()) {
    frame.addEventListener("click", () => choose(index));
  }
  slider.addEventListener("input", () => choose(slider.valueAsNumber - 1));
  return { frames, choose };
}

/** Ties a test's filmstrip to the rows of its steps, so that choosing a frame or a step marks both. */
export function setUpFilm(film: HTMLElement, rows: HTMLElement[]) {
  // A frame that looks like the one before has no picture of its own, which keeps the page small.
  let source = "";
  for (const thumbnail of findAll<HTMLImageElement>(film, ".strip img")) {
    source = thumbnail.src || source;
    thumbnail.src = source;
  }

  function mark(row?: HTMLElement) {
    for (const other of rows) {
      other.classList.toggle("chosen", other === row);
    }
  }

  const { frames, choose } = setUpStrip(film, (frame) => {
    find<HTMLImageElement>(film, ".stage img").src = find<HTMLImageElement>(frame, "img").src;
    find<HTMLOutputElement>(film, "output").value = `at tick ${tickOf(frame)}`;
    mark(rows.find((row) => tickOf(row) >= tickOf(frame)));
  });
  for (const row of rows) {
    // This shows the frame at the step's end, or the first frame if the step is older than the filmstrip.
    row.addEventListener("click", () => {
      const index = frames.findLastIndex((frame) => tickOf(frame) <= tickOf(row));
      choose(Math.max(index, 0));
      mark(row);
    });
  }
  choose(frames.length - 1);
  mark(rows.at(-1));
}

/** Has one strip move the films of both builds of a comparison. */
export function setUpFilmPair(films: HTMLElement) {
  const start = Number(films.dataset.start);

  function showSide(frame: HTMLElement, side: "base" | "head") {
    const source = find<HTMLImageElement>(frame, `.${side}`).src;
    const picture = find<HTMLImageElement>(films, `figure.${side} img`);
    if (source) {
      picture.src = source;
    } else {
      picture.removeAttribute("src");
    }
    const caption = find<HTMLOutputElement>(films, `figure.${side} output`);
    caption.value = source ? `at tick ${tickOf(frame)}` : `has no picture of tick ${tickOf(frame)}`;
  }

  const { frames, choose } = setUpStrip(films, (frame) => {
    showSide(frame, "base");
    showSide(frame, "head");
    // The outline is of the first tick that differs.
    for (const ring of findAll(films, ".ring")) {
      ring.hidden = frame !== frames[start];
    }
  });
  choose(start);
}
