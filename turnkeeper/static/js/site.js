// What every page can use. Listeners sit on the document, so swapped-in markup works too.
import { toast } from "./toasts.js";

function on(type, selector, handle) {
  document.addEventListener(type, (event) => {
    const element = event.target.closest?.(selector);
    if (element) handle(element, event);
  });
}

on("change", "[name=theme]", ({ value }) => {
  document.documentElement.dataset.theme = value;
  document.cookie = `theme=${value}; path=/; max-age=31536000; samesite=lax`;
});

on("change", "[data-reveal]", ({ dataset, checked }) => {
  document.getElementById(dataset.reveal).type = checked ? "text" : "password";
});

on("click", "[data-open]", ({ dataset }) => document.getElementById(dataset.open).showModal());
on("click", "[data-close]", (button) => button.closest("dialog").close());
// Escape also closes what lies over the page without being a <dialog>.
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !document.querySelector(":modal, :popover-open")) document.querySelector("[data-escape]")?.click();
});
// What was fetched into a dialog goes with it, so that it stops refreshing.
document.addEventListener("close", ({ target }) => target.matches("[data-fetched]:not([open])") && target.replaceChildren(), true);

on("click", "[data-copy]", async ({ dataset }) => {
  const field = document.getElementById(dataset.copy);
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
  } catch {
    // Over plain http there is no clipboard API.
    if (!document.execCommand("copy")) return toast("It is selected: copy it from there.");
  }
  toast("Copied.", "success");
});

// Sent while offline, a plain form would trade what was typed for the browser's error page.
let isReached = false;
async function sendIfReached(form, event) {
  event.preventDefault();
  isReached = await fetch(location, { method: "HEAD", cache: "no-store" }).then(({ status }) => status < 500, () => false);
  if (isReached) form.requestSubmit(event.submitter);
  else toast("The server can’t be reached, so that wasn’t sent. Try again in a moment.", "warning");
  isReached = false;
}

// A plain form shows that it is busy, and a double click sends it once.
on("submit", "form[method=post]", (form, event) => {
  if (event.defaultPrevented) return;
  if (form.querySelector("button[aria-busy]:not([type=button])")) return event.preventDefault();
  if (!isReached && document.querySelector("#live[data-state=offline]")) return sendIfReached(form, event);
  event.submitter?.setAttribute("aria-busy", "true");
  setTimeout(() => event.submitter?.removeAttribute("aria-busy"), 3000);
});

// htmx swaps in no error page, so say what the page would have said.
document.addEventListener("htmx:responseError", ({ detail }) => {
  const reason = detail.xhr.getResponseHeader("Content-Type")?.includes("html")
    && new DOMParser().parseFromString(detail.xhr.response, "text/html").getElementById("error-reason");
  if (reason) toast(reason.textContent.trim(), "error");
});

for (const field of document.querySelectorAll("[data-time-zone]")) {
  field.value ||= Intl.DateTimeFormat().resolvedOptions().timeZone;
}
