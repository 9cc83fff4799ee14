"use strict";

// setUpFilms lets one slider, or a click on a frame, move both builds' films.
function setUpFilms(films) {
  const frames = [...films.querySelectorAll(".strip button")];
  const slider = films.querySelector("input");
  const start = Number(films.dataset.start);

  function showSide(frame, side) {
    const source = frame.querySelector(`.${side}`).src;
    const figure = films.querySelector(`figure.${side}`);
    const picture = figure.querySelector("img");
    if (source) {
      picture.src = source;
    } else {
      picture.removeAttribute("src");
    }
    const tick = frame.dataset.tick;
    figure.querySelector("output").value = source ? `at tick ${tick}` : `has no picture of tick ${tick}`;
  }

  function show(index) {
    slider.value = index + 1;
    showSide(frames[index], "base");
    showSide(frames[index], "head");
    for (const frame of frames) {
      frame.classList.toggle("chosen", frame === frames[index]);
    }
    // The outline is of the first tick that differs.
    for (const ring of films.querySelectorAll(".ring")) {
      ring.hidden = index !== start;
    }
  }

  for (const [index, frame] of frames.entries()) {
    frame.addEventListener("click", () => show(index));
  }
  slider.addEventListener("input", () => show(slider.value - 1));
  show(start);
}

// fitHeight narrows a picture's stage so far that a tall game leaves room for the slider below it.
function fitHeight(picture) {
  picture.addEventListener("load", () => {
    picture.parentElement.style.maxWidth = `${(60 * picture.naturalWidth) / picture.naturalHeight}vh`;
  });
}

addEventListener("load", () => {
  document.querySelectorAll(".pair img").forEach(fitHeight);
  document.querySelectorAll(".films").forEach(setUpFilms);
});
