// Every POST by htmx is a command: it counts once, gets through in the end, and says why if refused.
import { toast } from "./toasts.js";
import { isUnsaved, sending } from "./typing.js";

const NOT_YET = "That hasn't reached the server yet. It will be sent when it can be.";
const UNDELIVERED = [0, 502, 503, 504];
// Unanswered commands, oldest first. After a failure they go one by one, so none overtakes another.
const line = new Set();
const isHeldUp = () => [...line].some(({ failures, waits }) => failures || waits);

function sendNext() {
  const [first] = line;
  if (first?.waits) first.resend();
}

// These fields save when they are left, and putting the phone down counts as leaving.
const SELF_SAVING = ":is(input, textarea)[data-seen], .setting input";
const isUnsent = (field) => isUnsaved(field) && field.value !== field.defaultValue && !field.closest("[aria-busy]");

document.addEventListener("visibilitychange", () => {
  if (document.hidden && document.activeElement.matches(SELF_SAVING)) document.activeElement.blur();
});
addEventListener("beforeunload", (event) => {
  if (isHeldUp() || [...document.querySelectorAll(SELF_SAVING)].some(isUnsent)) event.preventDefault();
});

document.addEventListener("htmx:configRequest", ({ detail: { verb, headers, parameters, elt } }) => {
  if (verb !== "post") return;
  // randomUUID needs a secure context, which a phone on the local network doesn't have.
  headers["X-Request-Key"] = crypto.getRandomValues(new Uint32Array(4)).join("-");
  if ("seen" in elt.dataset) parameters.seen = elt.dataset.seen;
});

// A double click is one command. A control that counts every tap says so with hx-sync.
document.addEventListener("click", (event) => {
  const button = event.target.closest?.("button[hx-post], form[hx-post] button:not([type=button])");
  if (event.detail !== 2 || !button || button.closest("[hx-sync]")) return;
  event.preventDefault();
  event.stopPropagation();
}, true);
document.addEventListener("htmx:confirm", (event) => {
  const { elt, triggeringEvent } = event.detail;
  const isEdit = ["change", "input"].includes(triggeringEvent?.type);
  if (elt.matches("[aria-busy]:is(button, form)") && !isEdit && !elt.closest("[hx-sync]")) event.preventDefault();
});

// Say that a file is too large before a phone spends a minute sending it.
document.addEventListener("htmx:confirm", (event) => {
  const { elt } = event.detail;
  const field = elt.matches("form") ? elt.querySelector("[data-most-megabytes]") : elt;
  if (!field?.dataset.mostMegabytes || field.files[0]?.size <= field.dataset.mostMegabytes * 2 ** 20) return;
  event.preventDefault();
  if (!field.files.length) return;
  const notice = field.form.querySelector("[data-refusal]");
  if (notice) notice.textContent = field.dataset.tooLarge;
  else toast(field.dataset.tooLarge, "error");
});

// This listens to the request, not the element, which an update may remove before the answer comes.
document.addEventListener("htmx:beforeSend", ({ detail: { xhr, requestConfig } }) => {
  const { verb, path, headers, formData, elt } = requestConfig;
  if (verb !== "post") return;
  const form = elt.closest("form");
  const dialog = elt.closest("dialog:not([data-stay-open])");
  const notice = (form ?? elt.closest("dialog"))?.querySelector("[data-refusal]");
  const fields = [...(form && elt.matches("form, button") ? form.elements : [elt])].map(sending);
  const isUpload = !headers["Content-Type"];
  const command = { failures: 0, waits: !isUpload && isHeldUp(), resend };
  // Toasts that say it hasn't got through, to take down once it has.
  const warnings = [];
  let abandoned = false;

  function resend() {
    command.waits = false;
    xhr.open("POST", path);
    for (const [name, value] of Object.entries(headers)) if (value) xhr.setRequestHeader(name, value);
    xhr.send(isUpload ? formData : new URLSearchParams(formData));
  }

  function succeed() {
    if (form?.matches("[data-reset]")) HTMLFormElement.prototype.reset.call(form);
    dialog?.close();
    (elt.isConnected ? elt : document.body).dispatchEvent(new Event("command:done", { bubbles: true }));
  }

  function say(text, kind) {
    if (!notice?.isConnected || !notice.parentElement.getClientRects().length) return toast(text, kind);
    if (notice.textContent !== text) notice.textContent = text;
  }

  function retryLater() {
    const isOutage = xhr.getResponseHeader("X-Outage");
    if (isOutage) warnings.push(say(`${xhr.response} Keep this page open, and this will be sent again.`, "warning"));
    else if (command.failures === 1) warnings.push(toast(NOT_YET, "warning"));
    const delay = Math.min(250 * 2 ** command.failures++, 4000);
    setTimeout(isUpload ? resend : () => ((command.waits = true), sendNext()), delay);
  }

  elt.setAttribute("aria-busy", "true");
  notice?.setAttribute("role", "alert");
  notice?.replaceChildren();
  notice?.removeAttribute("data-stale");
  // An upload is slow, and may fail for its size alone, so it holds up nothing.
  if (!isUpload) {
    xhr.timeout = 25000;
    line.add(command);
  }
  if (command.waits) {
    xhr.send = () => delete xhr.send; // htmx is about to call it, and offers no way to put that off
    warnings.push(toast(NOT_YET, "warning"));
  }
  // Before htmx reads the answer, which may send the page elsewhere.
  xhr.addEventListener("readystatechange", () => {
    if (xhr.readyState === xhr.DONE && !UNDELIVERED.includes(xhr.status)) line.delete(command);
  });
  xhr.addEventListener("abort", () => (abandoned = true));
  xhr.addEventListener("loadend", () => {
    if (!abandoned && UNDELIVERED.includes(xhr.status)) return retryLater();
    line.delete(command);
    sendNext();
    warnings.forEach((warning) => warning?.remove());
    if (command.failures) notice?.replaceChildren();
    elt.removeAttribute("aria-busy");
    if (abandoned) return;
    fields.forEach((settle) => settle(xhr.status));
    notice?.toggleAttribute("data-stale", xhr.status === 409);
    if (xhr.status < 300) succeed();
    else if (xhr.getResponseHeader("Content-Type")?.startsWith("text/plain")) say(xhr.response, "error");
  });
});
