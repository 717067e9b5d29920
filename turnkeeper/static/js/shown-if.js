// Shows a part of a form only while the field that it names has one of the values in data-is.
function update() {
  for (const part of document.querySelectorAll("[data-shown-if]")) {
    const { value } = part.closest("form").elements[part.dataset.shownIf];
    part.hidden = !part.dataset.is.split(" ").includes(value);
  }
}

document.addEventListener("change", update);
addEventListener("pageshow", update);
update();
document.querySelector("input[aria-invalid=true]")?.focus();
