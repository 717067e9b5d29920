// Shows the step that the address names, so the browser's Back is the form's Back too.
import { isUnsaved } from "./typing.js";

const form = document.querySelector(".creation");
const steps = [...document.querySelectorAll("[data-step]")];
const named = () => steps.find((step) => step.dataset.step === location.hash) ?? steps[0];

function show(current) {
  for (const step of steps) step.hidden = step !== current;
  for (const tab of document.querySelectorAll(".creation .tabs a")) {
    tab.ariaCurrent = tab.hash === current.dataset.step ? "step" : null;
  }
  for (const link of document.querySelectorAll("[data-go]")) {
    const neighbour = steps[steps.indexOf(current) + Number(link.dataset.go)];
    link.hidden = !neighbour;
    if (neighbour) link.href = neighbour.dataset.step;
  }
}

addEventListener("hashchange", () => {
  show(named());
  named().focus({ preventScroll: true });
  document.querySelector(".creation .tabs").scrollIntoView({ block: "nearest" });
});

// Replacing the entry also makes a refused POST into a page that Back can return to.
function showStepWith(mistake) {
  history.replaceState(null, "", mistake?.closest("[data-step]")?.dataset.step ?? location.href);
  show(named());
}

const refusal = form.querySelector(".errorlist");
showStepWith(form.querySelector("[data-step] .errorlist"));
// The browser points at the first wrong field, which has to show for that.
form.addEventListener("invalid", (event) => {
  if (event.target === form.querySelector(":invalid:not(fieldset)")) showStepWith(event.target);
  else event.preventDefault();
}, true);

addEventListener("beforeunload", (event) => {
  const isFilledIn = refusal || [...form.elements].some(isUnsaved);
  if (isFilledIn && !form.querySelector("button[aria-busy]")) event.preventDefault();
});
