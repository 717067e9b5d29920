// The bestiary's suggestions in a fight's Add form: the arrow keys reach one, and pressing it takes it.
const composer = document.getElementById("composer");

composer.addEventListener("click", ({ target }) => {
  const suggestion = target.closest("[data-suggestion]");
  if (!suggestion) return;
  const field = suggestion.form.elements.foes;
  field.value = suggestion.dataset.suggestion;
  field.focus();
  field.dispatchEvent(new Event("input", { bubbles: true }));
});

composer.addEventListener("keydown", (event) => {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  const stops = [...composer.querySelectorAll("[name=foes], [data-suggestion]")];
  if (!step || !stops.includes(event.target)) return;
  event.preventDefault();
  stops[stops.indexOf(event.target) + step]?.focus();
});
