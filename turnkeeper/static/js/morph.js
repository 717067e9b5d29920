// Makes live elements match new HTML without disturbing the person who is using them.

// Fields typed in and not yet saved, to the server's newest `data-seen` and their last saved value.
const unsaved = new WeakMap();
// The server never sets these once an element exists: the user or a script does.
const LOCAL = new Set(["open", "style", "aria-busy"]);

document.addEventListener("input", ({ target }) => {
  const group = target.type === "radio" ? document.getElementsByName(target.name) : [target];
  for (const field of group) {
    if (field.form === target.form && !unsaved.has(field)) unsaved.set(field, { seen: field.dataset.seen });
  }
}, true);
document.addEventListener("reset", ({ target }) => [...target.elements].forEach((field) => unsaved.delete(field)));

/** Call as a field is sent. Call the result once the server has answered. */
export function sending(field) {
  const { value, checked, defaultValue } = field;
  return (accepted) => {
    const typing = unsaved.get(field);
    if (!typing) return;
    // Saved, or told of a rival edit: either way the next save follows the server's version.
    if (typing.seen !== undefined) field.dataset.seen = typing.seen;
    if (!accepted) return;
    typing.saved = value;
    if (field.value !== value || field.checked !== checked) return;
    unsaved.delete(field);
    if (field.defaultValue !== defaultValue) field.value = field.defaultValue;
  };
}

export function morph(element, html) {
  morphInto(element, [...parse(html).childNodes]);
}

export function morphRows(element, rows, order = [...element.children].map((row) => row.id)) {
  const wanted = order.map((id) => (id in rows ? parse(rows[id]).firstElementChild : document.getElementById(id)));
  morphInto(element, wanted.filter(Boolean));
}

function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

function morphInto(root, wanted) {
  const focused = document.activeElement;
  morphChildren(root, wanted, new Map([...root.querySelectorAll("[id]")].map((old) => [old.id, old])));
  if (focused !== document.activeElement) {
    (focused.isConnected ? focused : document.getElementById(focused.id))?.focus({ preventScroll: true });
  }
}

// htmx's listeners outlive its attributes, so only like can turn into like.
function kind(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const choice = node.matches("[type=radio], [type=checkbox]") && node.value;
  return [node.nodeName, node.id, node.getAttribute("name"), choice, node.matches("[hx-post], [hx-get]"),
    node.hasAttribute("data-refusal")].join();
}

function morphChildren(parent, wanted, byId) {
  const spare = new Map();
  for (const old of parent.childNodes) {
    const key = kind(old);
    (spare.get(key) ?? spare.set(key, []).get(key)).push(old);
  }
  const nodes = wanted.map((fresh) => {
    const moved = byId.get(fresh.id);
    byId.delete(fresh.id);
    const old = fresh.id ? moved && kind(moved) === kind(fresh) && moved : spare.get(kind(fresh))?.shift();
    // A new element may hold old ones.
    return old || (fresh.querySelector?.("[id]") ? document.importNode(fresh) : fresh);
  });
  const kept = new Set(nodes);
  for (const old of [...parent.childNodes]) if (!kept.has(old)) old.remove();
  let next = parent.firstChild;
  for (const node of nodes) {
    if (node === next) next = next.nextSibling;
    else if (parent.moveBefore && node.isConnected && parent.isConnected) parent.moveBefore(node, next);
    else parent.insertBefore(node, next);
  }
  nodes.forEach((node, index) => node === wanted[index] || morphNode(node, wanted[index], byId));
}

function morphNode(old, fresh, byId) {
  if (!(old instanceof Element)) {
    if (old.nodeValue !== fresh.nodeValue) old.nodeValue = fresh.nodeValue;
    return;
  }
  if (old.matches("[data-refusal]")) return;
  const typing = unsaved.get(old);
  const isField = old.matches("input:not([type=file]), textarea, select");
  const { value, checked } = typing ? old : fresh;
  if (typing) typing.seen = fresh.dataset.seen;
  const isLocal = (name) => LOCAL.has(name) || (name === "data-seen" && typing && typing.saved !== fresh.value);
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    const text = fresh.getAttribute(name);
    if (isLocal(name) || text === old.getAttribute(name)) continue;
    if (text === null) old.removeAttribute(name);
    else old.setAttribute(name, text);
  }
  if (old.matches("template")) old.innerHTML = fresh.innerHTML;
  else morphChildren(old, [...fresh.childNodes], byId);
  if (!isField || old.multiple) return;
  if (old.value !== value) old.value = value;
  if (old.selectedIndex < 0) old.selectedIndex = 0;
  if (old.checked !== checked) old.checked = checked;
}

htmx.defineExtension("morph", {
  handleSwap(style, target, fragment) {
    if (style !== "morph") return false;
    morphInto(target, [...fragment.childNodes]);
    return [...target.children];
  },
});
document.body.setAttribute("hx-ext", "morph");
