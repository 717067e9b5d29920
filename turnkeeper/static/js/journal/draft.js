// Keeps what is typed in this browser until the server has it.

// `seen` goes along, so that an old draft meets any edit made since as a rival.
const KEPT = ["title", "body", "kind", "tags", "audience", "readers", "players_edit", "seen"];

export function keepDraft(form, notice) {
  const key = form.dataset.draft;
  const read = () => String(new URLSearchParams([...new FormData(form)].filter(([name]) => KEPT.includes(name))));
  const untouched = read();
  let isAtRisk = false;

  function store(draft) {
    try {
      if (draft === untouched) localStorage.removeItem(key);
      else localStorage.setItem(key, draft);
      isAtRisk = false;
    } catch {
      isAtRisk = draft !== untouched;
    }
  }

  function stored() {
    try {
      return localStorage.getItem(key);
    } catch {
      return null;
    }
  }

  function fill(draft) {
    const values = new URLSearchParams(draft);
    for (const field of form.elements) {
      if (!KEPT.includes(field.name)) continue;
      if (["radio", "checkbox"].includes(field.type)) field.checked = values.getAll(field.name).includes(field.value);
      else field.value = values.get(field.name) ?? "";
    }
    notice.hidden = draft === untouched;
  }

  if (stored()) fill(stored());
  form.addEventListener("input", () => store(read()));
  form.addEventListener("journal:saved", () => store(untouched));
  notice.querySelector("button").addEventListener("click", () => {
    fill(untouched);
    store(untouched);
  });
  // Only where storage is full or switched off.
  addEventListener("beforeunload", (event) => isAtRisk && event.preventDefault());
}
