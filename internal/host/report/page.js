"use strict";

// setUpComparison lets the slider, or a drag on the picture, move the line between the expected and the actual picture.
function setUpComparison(mismatch) {
  const stage = mismatch.querySelector(".compare");
  const slider = mismatch.querySelector("input");

  function showSplit() {
    const percent = (100 * slider.value) / slider.max;
    stage.style.setProperty("--split", `${percent}%`);
  }

  function followPointer(event) {
    if (event.buttons === 0) {
      return;
    }
    const offset = event.clientX - stage.getBoundingClientRect().left;
    slider.value = (slider.max * offset) / stage.clientWidth;
    showSplit();
  }

  slider.addEventListener("input", showSplit);
  stage.addEventListener("pointerdown", followPointer);
  stage.addEventListener("pointermove", followPointer);
}

// tickOf returns the tick of a frame's button or a step's row.
function tickOf(element) {
  return Number(element.dataset.tick);
}

// setUpFilm ties a filmstrip to the rows of its test's steps, so that choosing a frame or a step marks both.
function setUpFilm(film, rows) {
  const strip = film.querySelector(".strip");
  const frames = [...strip.querySelectorAll("button")];
  const thumbnails = [...strip.querySelectorAll("img")];
  const slider = film.querySelector("input");

  function show(index, row) {
    const frame = frames[index];
    slider.value = index + 1;
    film.querySelector(".stage img").src = thumbnails[index].src;
    film.querySelector("output").value = `at tick ${tickOf(frame)}`;
    for (const element of [...frames, ...rows]) {
      element.classList.toggle("chosen", element === frame || element === row);
    }
    strip.scrollLeft = frame.offsetLeft - strip.clientWidth / 2;
  }

  // showFrame also marks the step that was under way at the frame's tick.
  function showFrame(index) {
    const tick = tickOf(frames[index]);
    const row = rows.find((candidate) => tickOf(candidate) >= tick);
    show(index, row);
  }

  // showStep shows the frame at the end of a step, or the first frame if the step is older than the filmstrip.
  function showStep(row) {
    const index = frames.findLastIndex((frame) => tickOf(frame) <= tickOf(row));
    show(Math.max(0, index), row);
  }

  for (const [index, frame] of frames.entries()) {
    // A frame that looks like the one before has no picture of its own, which keeps the page small.
    if (!thumbnails[index].src) {
      thumbnails[index].src = thumbnails[index - 1].src;
    }
    frame.addEventListener("click", () => showFrame(index));
  }
  for (const row of rows) {
    row.addEventListener("click", () => showStep(row));
  }
  slider.addEventListener("input", () => showFrame(slider.value - 1));
  show(frames.length - 1, rows.at(-1));
}

// setUpCopy makes the button beside a command copy it.
function setUpCopy(command) {
  const button = command.querySelector("button");
  const code = command.querySelector("code");
  button.addEventListener("click", async () => {
    getSelection().selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent);
      button.textContent = "Copied";
    } catch {
      // There is no clipboard to write to. The command stays selected, for the user to copy.
    }
  });
}

// keepSharp keeps a picture's pixels square while it is enlarged, and lets them blend while it is shrunk.
function keepSharp(image) {
  const observer = new ResizeObserver(() => {
    image.classList.toggle("enlarged", image.clientWidth >= image.naturalWidth);
  });
  observer.observe(image);
}

function setUpArticle(article) {
  article.querySelectorAll(".mismatch:has(.compare)").forEach(setUpComparison);
  article.querySelectorAll(".command").forEach(setUpCopy);
  article.querySelectorAll(".stage img").forEach(keepSharp);

  const film = article.querySelector(".film");
  if (film) {
    const rows = [...article.querySelectorAll(".steps tr[data-tick]")];
    setUpFilm(film, rows);
  }
  // What led to a failure is at the end of the steps and the log.
  for (const pane of article.querySelectorAll(".steps, .log")) {
    pane.scrollTop = pane.scrollHeight;
  }
}

addEventListener("load", () => {
  document.querySelectorAll("article").forEach(setUpArticle);
});
