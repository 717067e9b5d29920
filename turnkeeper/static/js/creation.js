// Shows the step that the address names, so the browser's Back is the form's Back too.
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

const mistaken = steps.find((step) => step.querySelector(".errorlist"));
if (mistaken) history.replaceState(null, "", mistaken.dataset.step);
show(named());
