// Refuses a file that is too large before it is sent, and shows that an import is under way.

const field = document.getElementById("archive-file");
const button = field.form.querySelector("[type=submit]");
const most = Number(field.dataset.mostMegabytes);

function setBusy(busy) {
  button.disabled = busy;
  document.getElementById("archive-busy").hidden = !busy;
}

field.addEventListener("change", () => {
  const tooLarge = field.files[0]?.size > most * 2 ** 20;
  field.setCustomValidity(tooLarge ? `That file is over ${most} MB, which is the limit.` : "");
  field.reportValidity();
});
field.form.addEventListener("submit", () => setBusy(true));
// Going back can restore the page as it was left.
addEventListener("pageshow", () => setBusy(false));
