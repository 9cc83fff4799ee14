"use strict";

function setUpSlider(mismatch) {
  const stage = mismatch.querySelector(".compare");
  const slider = mismatch.querySelector("input");
  const show = () => stage.style.setProperty("--split", slider.value / 10 + "%");
  const follow = (event) => {
    if (event.buttons) {
      slider.value = (1000 * (event.clientX - stage.getBoundingClientRect().left)) / stage.clientWidth;
      show();
    }
  };
  slider.addEventListener("input", show);
  stage.addEventListener("pointerdown", follow);
  stage.addEventListener("pointermove", follow);
}

function setUpFilm(film, rows) {
  const frames = [...film.querySelectorAll(".strip button")];
  const slider = film.querySelector("input");
  const strip = film.querySelector(".strip");
  const tickOf = (element) => Number(element.dataset.tick);

  const show = (index, row) => {
    const frame = frames[index];
    slider.value = index + 1;
    film.querySelector(".stage img").src = frame.firstChild.src;
    film.querySelector("output").value = "at tick " + tickOf(frame);
    row ??= rows.find((r) => tickOf(r) >= tickOf(frame));
    for (const element of [...frames, ...rows]) {
      element.classList.toggle("chosen", element === frame || element === row);
    }
    strip.scrollLeft = frame.offsetLeft - strip.clientWidth / 2;
  };

  frames.forEach((frame, index) => {
    // A frame that looks like the one before has no picture of its own.
    frame.firstChild.src ||= frames[index - 1].firstChild.src;
    frame.addEventListener("click", () => show(index));
  });
  for (const row of rows) {
    row.addEventListener("click", () => show(Math.max(0, frames.findLastIndex((f) => tickOf(f) <= tickOf(row))), row));
  }
  slider.addEventListener("input", () => show(slider.value - 1));
  show(frames.length - 1, rows.at(-1));
}

function setUpCopy(command) {
  const button = command.querySelector("button");
  button.addEventListener("click", async () => {
    const code = command.querySelector("code");
    getSelection().selectAllChildren(code);
    // Where there is no clipboard to write to, the command stays selected.
    await navigator.clipboard?.writeText(code.textContent).then(() => (button.textContent = "Copied"), () => {});
  });
}

// Pixels stay square when a picture is enlarged, and are blended when it is shrunk.
function sharpen(image) {
  image.classList.toggle("enlarged", image.clientWidth >= image.naturalWidth);
}

addEventListener("load", () => {
  for (const article of document.querySelectorAll("article")) {
    const rows = [...article.querySelectorAll(".steps tr[data-tick]")];
    article.querySelectorAll(".mismatch:has(.compare)").forEach(setUpSlider);
    article.querySelectorAll(".film").forEach((film) => setUpFilm(film, rows));
    article.querySelectorAll(".command").forEach(setUpCopy);
    for (const pane of article.querySelectorAll(".steps, .log")) {
      pane.scrollTop = pane.scrollHeight;
    }
    for (const image of article.querySelectorAll(".stage img")) {
      new ResizeObserver(() => sharpen(image)).observe(image);
    }
  }
});
