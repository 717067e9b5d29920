import { stage } from "./board/stage.js";

stage();

// Nobody can scroll a TV, so a crowded pane shrinks until it fits.
const SMALLEST = 0.69;

function fit() {
  for (const content of document.querySelectorAll("[data-fit]")) {
    const pane = content.parentElement;
    let zoom = 1;
    do {
      content.style.zoom = zoom;
      zoom -= 0.05;
    } while (zoom >= SMALLEST && pane.scrollHeight > pane.clientHeight);
  }
  document.querySelector("#order [aria-current]")?.scrollIntoView({ block: "center" });
}

document.body.addEventListener("live:update", fit);
addEventListener("resize", fit);
fit();
