/** Replace part of a textarea, in a way that Ctrl+Z can take back where the browser allows. */
export function replace(field, start, end, text) {
  field.focus();
  field.setSelectionRange(start, end);
  if (document.activeElement === field && document.execCommand("insertText", false, text)) return;
  field.setRangeText(text, start, end, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** How far below the textarea's top the caret's line ends, measured on an unseen copy. */
export function caretDepth(field) {
  const mirror = Object.assign(document.createElement("div"), { className: "caret-mirror" });
  const style = getComputedStyle(field);
  for (const name of ["fontFamily", "fontSize", "lineHeight", "padding"]) mirror.style[name] = style[name];
  mirror.style.width = `${field.clientWidth}px`;
  mirror.textContent = field.value.slice(0, field.selectionStart);
  field.after(mirror);
  const depth = mirror.offsetHeight - field.scrollTop;
  mirror.remove();
  return Math.max(0, Math.min(depth, field.offsetHeight));
}
