document.querySelector("[data-print]").addEventListener("click", () => print());
addEventListener("beforeprint", () => document.querySelectorAll("details.in-print").forEach((fold) => (fold.open = true)));
