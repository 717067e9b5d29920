// Which fields hold input that the server doesn't have yet. An update leaves those alone.

// Each such field, to the `data-seen` of the server's newest version of it.
const unsaved = new WeakMap();

export const isUnsaved = (field) => unsaved.has(field);
export const remember = (field, seen) => unsaved.set(field, seen);

document.addEventListener("input", ({ target }) => {
  const group = target.type === "radio" ? document.getElementsByName(target.name) : [target];
  for (const field of group) if (field.form === target.form && !isUnsaved(field)) remember(field, field.dataset.seen);
}, true);
document.addEventListener("reset", ({ target }) => [...target.elements].forEach((field) => unsaved.delete(field)));

/** Call as a field is sent, and call the result with the status of the answer. */
export function sending(field) {
  const { value, checked, defaultValue } = field;
  const { seen } = field.dataset;
  const see = (text) => seen === undefined || (field.dataset.seen = text);
  // A second edit made before the answer comes follows this one: it is no rival.
  see(value);
  return (status) => {
    if (!isUnsaved(field)) return;
    // Once told of a rival edit, the user may save over it.
    if (status >= 300) return see(status === 409 ? unsaved.get(field) : seen);
    if (field.value !== value || field.checked !== checked) return;
    // The update can come before the answer, and the server may have tidied the value.
    if (field.defaultValue !== defaultValue) {
      field.value = field.defaultValue;
      see(unsaved.get(field));
    }
    unsaved.delete(field);
  };
}
