// The dialog opens before its form arrives, so the browser has nothing to focus.
document.getElementById("foe-dialog")?.addEventListener("htmx:afterSwap", ({ currentTarget }) => {
  currentTarget.querySelector("input:not([type=hidden])")?.select();
});
