// Which hexes a brush covers.
import { centre, columnOf, distance, hexAt, hexIn, keyOf } from "../board/hexes.js";
import { contains, markAt } from "./sheet.js";

const WALL = "#";
const span = (a, b) => Array.from({ length: Math.abs(b - a) + 1 }, (_, step) => Math.min(a, b) + step);

export function disc(hex, radius) {
  const square = span(-radius, radius).flatMap((q) => span(-radius, radius).map((r) => ({ q: hex.q + q, r: hex.r + r })));
  return square.filter((other) => distance(hex, other) <= radius);
}

// A quick drag skips hexes, and a wall must have no gaps.
export function line(from, to) {
  const [a, b, steps] = [centre(from), centre(to), distance(from, to) || 1];
  return span(0, steps).map((step) => hexAt({ x: a.x + ((b.x - a.x) * step) / steps + 0.01, y: a.y + ((b.y - a.y) * step) / steps }));
}

export function box(from, to, hollow) {
  const [columns, rows] = [[from, to].map(columnOf), [from.r, to.r]];
  const hexes = span(...rows).flatMap((row) => span(...columns).map((column) => hexIn(column, row)));
  return hexes.filter((hex) => !hollow || rows.includes(hex.r) || columns.includes(columnOf(hex)));
}

// Fog fills up to walls and takes them in, so that one tap hides or shows a room.
export function flood(start, layer) {
  if (!contains(start)) return [];
  const mark = markAt(layer, start);
  const found = new Map([[keyOf(start), start]]);
  for (const hex of found.values()) {
    if (layer === "fog" && markAt("cells", hex) === WALL) continue;
    for (const next of disc(hex, 1)) if (contains(next) && markAt(layer, next) === mark) found.set(keyOf(next), next);
  }
  return [...found.values()];
}
