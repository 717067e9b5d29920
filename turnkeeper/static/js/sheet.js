import { isUnsaved } from "./typing.js";

document.querySelector("[data-print]").addEventListener("click", () => print());
addEventListener("beforeprint", () => document.querySelectorAll("details.in-print").forEach((fold) => (fold.open = true)));

// Say that a file is too large before a phone spends a minute sending it.
document.addEventListener("change", (event) => {
  const { files, dataset, form } = event.target;
  if (!files || files[0]?.size <= dataset.mostMegabytes * 2 ** 20) return;
  event.stopPropagation();
  if (files.length) form.querySelector("[data-refusal]").textContent = dataset.tooLarge;
}, true);

// Text saves when its field is left, and putting the phone down counts as leaving it.
document.addEventListener("visibilitychange", () => {
  if (document.hidden && document.activeElement.matches("textarea[hx-post]")) document.activeElement.blur();
});
addEventListener("beforeunload", (event) => {
  const unsent = document.querySelectorAll("textarea[hx-post]:not([aria-busy])");
  if ([...unsent].some(isUnsaved)) event.preventDefault();
});
