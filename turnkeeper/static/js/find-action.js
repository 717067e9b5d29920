// Narrows the panel's actions to those whose name or reminder has every word typed.
const field = () => document.getElementById("find-action");

function narrow() {
  const box = field();
  if (!box) return;
  const words = box.value.toLowerCase().split(" ");
  for (const option of box.parentNode.querySelectorAll(".option")) {
    const text = (option.textContent + option.title).toLowerCase();
    option.hidden = !words.every((word) => text.includes(word));
  }
  if (box.value) document.getElementById("more-actions").open = true;
}

document.addEventListener("input", narrow);
document.body.addEventListener("live:update", narrow);
document.addEventListener("command:done", () => {
  if (!field()) return;
  field().value = "";
  document.getElementById("more-actions").open = false;
  narrow();
});
