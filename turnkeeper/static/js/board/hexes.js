// Pointy-topped hexes in axial coordinates, as in rulesets/core/ground/hexes.py.
// A hex is {q, r} and a point is {x, y}.
export const RADIUS = 30;
export const WIDTH = Math.sqrt(3) * RADIUS;

export const keyOf = ({ q, r }) => `${q},${r}`;
export const columnOf = ({ q, r }) => q + Math.floor(r / 2);
export const hexIn = (column, row) => ({ q: column - Math.floor(row / 2), r: row });
export const centre = ({ q, r }) => ({ x: WIDTH * (q + r / 2), y: 1.5 * RADIUS * r });

export function parse(key) {
  const [q, r] = key.split(",").map(Number);
  return { q, r };
}

export function hexAt({ x, y }) {
  const r = y / (1.5 * RADIUS);
  const q = x / WIDTH - r / 2;
  const cube = [q, r, -q - r];
  const whole = cube.map(Math.round);
  const off = cube.map((value, axis) => Math.abs(value - whole[axis]));
  whole[off.indexOf(Math.max(...off))] -= whole[0] + whole[1] + whole[2];
  return { q: whole[0], r: whole[1] };
}

export function distance(a, b) {
  return Math.max(...[a.q - b.q, a.r - b.r, a.q + a.r - b.q - b.r].map(Math.abs));
}

export function corners(hex, radius = RADIUS) {
  const { x, y } = centre(hex);
  return [1, 3, 5, 7, 9, 11].map((twelfth) => ({
    x: x + radius * Math.cos((twelfth * Math.PI) / 6),
    y: y + radius * Math.sin((twelfth * Math.PI) / 6),
  }));
}

// Path data for a line through points, and for the shapes of hexes.
export const through = (points) => "M" + points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join(" ");
export const outline = (hexes, radius) => hexes.map((hex) => `${through(corners(hex, radius))}z`).join("");

// The box around a whole map.
export const extent = (columns, rows) => ({ x: -WIDTH / 2, y: -RADIUS, width: WIDTH * (columns + 0.5), height: RADIUS * (1.5 * rows + 0.5) });
