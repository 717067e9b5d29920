// The map editor: turns presses and keys into strokes.
import { centre, columnOf, extent, hexAt, hexIn, outline } from "../board/hexes.js";
import { ARROWS, panAndZoom } from "../board/view.js";
import { dragPicture, frame, show } from "./picture.js";
import { box, disc, flood, line } from "./shapes.js";
import { beginStroke, contains, everyHex, markAt, size } from "./sheet.js";

const canvas = document.getElementById("canvas");
const tools = document.getElementById("tools");
const radios = () => [...tools.elements].filter((field) => field.name === "tool");
const tool = () => tools.elements.tool.value;
const brushNamed = (name) => ({ name, ...radios().find((radio) => radio.value === name)?.dataset });
const paints = () => "layer" in brushNamed(tool());
let lastBrush = "wall", cursor = hexIn(0, 0), keyStroke, hadPicture = Boolean(frame()), lastSize = JSON.stringify(size());

function bounds() {
  const map = extent(size().columns, size().rows);
  const picture = tool() === "align" && frame();
  if (!picture) return map;
  const [x, y] = [Math.min(map.x, picture.x), Math.min(map.y, picture.y)];
  const reach = (start, length) => Math.max(map[start] + map[length], picture[start] + picture[length]);
  return { x, y, width: reach("x", "width") - x, height: reach("y", "height") - y };
}

function aim(hex) {
  const tip = paints() && contains(hex) ? disc(hex, Number(tools.elements.shape.value) || 0) : [];
  document.getElementById("brush-tip").setAttribute("d", outline(tip.filter(contains)));
  if (contains(hex)) cursor = hex;
}

function announce() {
  const under = radios().filter(({ value, dataset: { layer, mark } }) => layer && value !== "reveal" && markAt(layer, cursor) === mark);
  const names = under.map((radio) => radio.parentElement.textContent.trim());
  document.getElementById("brush-place").textContent = `Column ${columnOf(cursor) + 1}, row ${cursor.r + 1}: ${names.join(", ")}`;
}

function draw(start) {
  const [brush, shape] = [brushNamed(tool()), tools.elements.shape.value];
  const stroke = beginStroke(brush);
  let last = start;
  function to(hex) {
    if (shape === "fill") stroke.add(flood(hex, brush.layer), true);
    else if (shape === "box" || shape === "room") stroke.add(box(start, hex, shape === "room"), true);
    else stroke.add(line(last, hex).flatMap((step) => disc(step, Number(shape))));
    aim((last = hex));
  }
  to(start);
  const move = (point) => {
    const hex = hexAt(point);
    if (hex.q !== last.q || hex.r !== last.r) to(hex);
  };
  return { ...stroke, to, move };
}

function endKeyStroke(how) {
  keyStroke?.[how]();
  keyStroke = null;
}

// Before the view's listener, which pans with the arrows that this one leaves.
canvas.addEventListener("keydown", (event) => {
  if (!paints() || event.ctrlKey || event.metaKey || event.altKey) return;
  const arrow = ARROWS[event.key];
  if (arrow) {
    if (event.shiftKey) keyStroke ??= draw(cursor);
    const next = hexIn(columnOf(cursor) + arrow[0], cursor.r + arrow[1]);
    aim(contains(next) ? next : contains(cursor) ? cursor : hexIn(0, 0));
    keyStroke?.to(cursor);
    view.reveal(centre(cursor));
    announce();
  } else if (event.key === " " || event.key === "Enter") draw(cursor).end();
  else if (event.key === "Escape") endKeyStroke("cancel");
  else return;
  event.preventDefault();
});
canvas.addEventListener("keyup", ({ key }) => key === "Shift" && endKeyStroke("end"));
canvas.addEventListener("blur", () => endKeyStroke("end"));
canvas.addEventListener("focus", () => canvas.matches(":focus-visible") && aim(cursor));

const view = panAndZoom(canvas, {
  bounds,
  hover: (point) => aim(hexAt(point)),
  claim(point, event) {
    if (event.shiftKey) return null;
    if (tool() === "align") return dragPicture(point);
    return paints() && draw(hexAt(point));
  },
});

function followTool() {
  if (!tool()) tools.elements.tool.value = "pan";
  if (paints()) lastBrush = tool();
  const shape = paints() ? tools.querySelector("[name=shape]:checked").dataset.effect : "";
  document.getElementById("brush-effect").textContent = `${brushNamed(tool()).effect} ${shape}`;
  show();
}
document.addEventListener("change", ({ target }) => {
  if (target.form !== tools) return;
  if (target.value === "align") view.fit();
  followTool();
});
followTool();

tools.addEventListener("click", ({ target }) => {
  // Whoever picks a shape means to paint, and not to drag the picture out of line.
  if (target.name === "shape") {
    tools.elements.tool.value = lastBrush;
    followTool();
  }
  if (!target.dataset.everywhere) return;
  const stroke = beginStroke(brushNamed(target.dataset.everywhere));
  stroke.add(everyHex());
  stroke.end();
});

document.body.addEventListener("live:update", () => {
  // An update unticks the radio that it redraws.
  if (frame() && !tool()) tools.elements.tool.value = "align";
  if (frame() && !hadPicture) radios().find((radio) => radio.value === "align").click();
  hadPicture = Boolean(frame());
  if (lastSize !== JSON.stringify(size())) view.fit();
  lastSize = JSON.stringify(size());
  followTool();
});

document.addEventListener("keydown", (event) => {
  if (event.target.closest("input:not([type=radio]), select, textarea, dialog") || event.repeat || event.altKey) return;
  let key = event.key.toLowerCase();
  if (event.ctrlKey || event.metaKey) key = { z: event.shiftKey ? "r" : "u", y: "r" }[key];
  const control = key && document.querySelector({ u: "#undo", r: "#redo" }[key] ?? `[data-key="${CSS.escape(key)}"]`);
  if (!control) return;
  event.preventDefault();
  control.click();
});
