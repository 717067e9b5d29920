// Aligning the picture. A drag fills in the numbers and sends their form.
import { RADIUS, WIDTH } from "../board/hexes.js";

const ROW = 1.5 * RADIUS;
const SIDES = ["x", "y", "width", "height"];
const GRIP_PIXELS = 22;
const canvas = document.getElementById("canvas");
const image = () => canvas.querySelector("image");
const form = () => document.getElementById("alignment");

export const frame = () => image() && Object.fromEntries(SIDES.map((side) => [side, Number(image().getAttribute(side))]));
const cornersOf = ({ x, y, width, height }) => [[x, y], [x + width, y], [x + width, y + height], [x, y + height]];
const grip = () => GRIP_PIXELS / canvas.getScreenCTM().a;

export function show(box = frame()) {
  let path = "";
  if (box) {
    for (const side of SIDES) image().setAttribute(side, box[side]);
    const r = grip() / 2;
    const grips = cornersOf(box).map(([x, y]) => `M${x - r} ${y - r}h${2 * r}v${2 * r}h${-2 * r}z`);
    path = `M${cornersOf(box).join(" ")}z${grips.join("")}`;
  }
  document.getElementById("picture-frame").setAttribute("d", path);
}

function save() {
  const { x, y, width, height } = frame();
  const numbers = { left: x / WIDTH + 0.5, top: (y + RADIUS) / ROW, across: width / WIDTH, down: height / ROW };
  for (const [name, number] of Object.entries(numbers)) form().elements[name].value = Number(number.toFixed(3));
  form().requestSubmit();
}

export function dragPicture(start) {
  const before = frame();
  const corners = cornersOf(before);
  const held = corners.findIndex(([x, y]) => Math.hypot(x - start.x, y - start.y) < grip());

  function scaled(point) {
    const [x, y] = corners[(held + 2) % 4];
    const least = Math.max(WIDTH / before.width, ROW / before.height);
    const by = Math.max(Math.hypot(point.x - x, point.y - y) / Math.hypot(start.x - x, start.y - y), least);
    return { x: x + (before.x - x) * by, y: y + (before.y - y) * by, width: before.width * by, height: before.height * by };
  }

  const moved = (point) => ({ ...before, x: before.x + point.x - start.x, y: before.y + point.y - start.y });
  return { taps: true, move: (point) => show((held < 0 ? moved : scaled)(point)), end: save, cancel: () => show(before) };
}

document.getElementById("map-picture").addEventListener("input", ({ target }) => {
  if (target.form !== form() || !form().checkValidity()) return;
  const [left, top, across, down] = ["left", "top", "across", "down"].map((name) => form().elements[name].valueAsNumber);
  show({ x: (left - 0.5) * WIDTH, y: top * ROW - RADIUS, width: across * WIDTH, height: down * ROW });
});
