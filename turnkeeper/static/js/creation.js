// Shows the step that the address names, so the browser's Back is the form's Back too.
const steps = [...document.querySelectorAll("[data-step]")];
const named = () => steps.find((step) => step.dataset.step === location.hash) ?? steps[0];

function show(current) {
  for (const step of steps) step.hidden = step !== current;
  for (const tab of document.querySelectorAll(".creation .tabs a")) {
    tab.ariaCurrent = tab.hash === current.dataset.step ? "step" : null;
  }
}

addEventListener("hashchange", () => {
  show(named());
  named().focus();
});

const mistaken = steps.find((step) => step.querySelector(".errorlist"));
if (mistaken) history.replaceState(null, "", mistaken.dataset.step);
show(named());
