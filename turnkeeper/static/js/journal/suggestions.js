// Offers pages once "[[" is typed. Arrows and Enter or Tab pick one, and so does a tap.
import { caretDepth, replace } from "./text.js";

export function suggestLinks(field, list) {
  let active = 0, asked = 0;
  const begun = () => field.value.slice(0, field.selectionStart).match(/\[\[([^[\]|\n]{0,100})$/)?.[1];

  function close() {
    asked++;
    list.hidden = true;
    field.removeAttribute("aria-activedescendant");
  }

  function highlight(index) {
    const options = [...list.children];
    active = (index + options.length) % options.length;
    options.forEach((option, at) => option.setAttribute("aria-selected", at === active));
    field.setAttribute("aria-activedescendant", options[active].id);
  }

  async function offer() {
    const title = begun()?.trim();
    if (title === undefined) return close();
    const mine = ++asked;
    const { pages } = await fetch(`${list.dataset.url}?title=${encodeURIComponent(title)}`)
      .then((answer) => answer.json())
      .catch(() => ({ pages: [] }));
    if (mine !== asked) return;
    const isTaken = pages.some((page) => !page.title.localeCompare(title, [], { sensitivity: "base" }));
    if (title && !isTaken) pages.push({ title, kind: "Write it later" });
    if (!pages.length) return close();
    list.replaceChildren(...pages.map((page, index) => {
      const option = Object.assign(document.createElement("li"), { id: `suggestion-${index}`, role: "option", textContent: page.title });
      option.dataset.kind = page.kind;
      return option;
    }));
    list.style.top = `${field.offsetTop + caretDepth(field)}px`;
    list.hidden = false;
    list.scrollIntoView({ block: "nearest" });
    highlight(0);
  }

  function pick(option) {
    const typed = begun(), caret = field.selectionStart;
    if (typed !== undefined) {
      // Inside a finished link, only its title changes.
      const [, rest, ending] = field.value.slice(caret).match(/^([^[\]|\n]*)(\]\]|\|)/) ?? ["", "", ""];
      replace(field, caret - typed.length, caret + rest.length + ending.length, option.textContent + (ending || "]]"));
    }
    close();
  }

  const keys = {
    ArrowDown: () => highlight(active + 1),
    ArrowUp: () => highlight(active - 1),
    Enter: () => pick(list.children[active]),
    Tab: () => pick(list.children[active]),
    Escape: close,
  };
  field.setAttribute("aria-autocomplete", "list");
  field.setAttribute("aria-controls", list.id);
  field.addEventListener("input", offer);
  for (const type of ["blur", "click"]) field.addEventListener(type, close);
  field.addEventListener("keydown", (event) => {
    if (list.hidden || event.isComposing || !keys[event.key]) return;
    event.preventDefault();
    keys[event.key]();
  });
  // The field keeps the focus, and a phone its keyboard.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", ({ target }) => target.matches("li") && pick(target));
  // On a slow network the typing may have started already.
  if (field === document.activeElement) offer();
}
