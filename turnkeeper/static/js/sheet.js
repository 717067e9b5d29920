import { isUnsaved } from "./typing.js";

document.querySelector("[data-print]").addEventListener("click", () => print());
addEventListener("beforeprint", () => document.querySelectorAll("details.in-print").forEach((fold) => (fold.open = true)));

// Text saves when its field is left, and putting the phone down counts as leaving it.
document.addEventListener("visibilitychange", () => {
  if (document.hidden && document.activeElement.matches("textarea[hx-post]")) document.activeElement.blur();
});
addEventListener("beforeunload", (event) => {
  const unsent = document.querySelectorAll("textarea[hx-post]:not([aria-busy])");
  if ([...unsent].some(isUnsaved)) event.preventDefault();
});
