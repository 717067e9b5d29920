// What every board does, the table display's too: keep the action in sight, and show pings.
import { centre, extent, parse } from "./hexes.js";
import { panAndZoom } from "./view.js";

export const part = (name) => document.getElementById(`board-${name}`);
export const facts = () => part("facts").firstElementChild?.dataset ?? {};
export const placeOf = (piece) => centre(parse(piece.dataset.hex));

export function stage(handlers) {
  const acting = () => part("pieces").querySelector(".acting");
  const view = panAndZoom(part("svg"), {
    bounds: () => extent(+facts().columns || 1, +facts().rows || 1),
    slides: true,
    start() {
      const piece = acting() ?? part("pieces").querySelector(".ally");
      return piece && placeOf(piece);
    },
    ...handlers,
  });
  let last;

  function follow() {
    const { fight, columns, rows, ping } = facts();
    const now = { map: [fight, columns, rows].join(), ping, turn: acting()?.id + acting()?.dataset.hex };
    const before = last ?? now;
    last = now;
    if (now.map !== before.map) {
      view.measure();
      return view.home();
    }
    if (now.turn !== before.turn && acting()) view.reveal(placeOf(acting()));
    if (!ping || ping === before.ping) return;
    const point = centre(parse(ping.split(" ")[0]));
    view.reveal(point);
    part("ping").setAttribute("transform", `translate(${point.x} ${point.y})`);
    const still = matchMedia("(prefers-reduced-motion)").matches;
    part("ping").firstChild.animate({ opacity: [1, 0], scale: still ? 1 : [0.3, 2.4] }, { duration: still ? 3000 : 1000, iterations: still ? 1 : 3 });
  }
  document.body.addEventListener("live:update", follow);
  follow();
  return view;
}
