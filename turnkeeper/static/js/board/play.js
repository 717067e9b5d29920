// Playing on the map: choosing a hex, dragging a token, the ruler and the ping.
import { centre, columnOf, distance, hexAt, hexIn, keyOf, outline, parse, through } from "./hexes.js";
import { facts, part, placeOf, stage } from "./stage.js";
import { ARROWS } from "./view.js";

const board = document.getElementById("board");
const composer = document.getElementById("composer");
const isGm = "ping" in board.dataset;
const HINTS = { ruler: "Pick a hex to measure from.", ping: "Pick a hex to show everyone." };
// `choice` is combat.board.picking.hex_choice. A held cursor waits to be confirmed.
let choice, source, picker, cursor, held, tool, anchor, dragged;

const draw = (name, path) => part(name).setAttribute("d", path || "");
const pieceOf = (id) => document.getElementById(`piece-${id}`);
const idOf = (piece) => piece.id.slice("piece-".length);
const standingIn = (hex) => [...board.querySelectorAll(`[data-hex="${keyOf(hex)}"]`)];
const isOnMap = (hex) => hex.r >= 0 && hex.r < facts().rows && columnOf(hex) >= 0 && columnOf(hex) < facts().columns;
const isComposing = () => !picker && composer.querySelector(".composing:not([data-stay-open])");
const routeTo = (hex) => hex && !tool && (!dragged || idOf(dragged) === choice?.who) && choice?.hexes[keyOf(hex)];
const send = (verb, url, values, from = part("svg")) => htmx.ajax(verb, url, { source: from, target: composer, values });

function show(hex, hold = false) {
  cursor = hex && isOnMap(hex) ? hex : null;
  held = hold && cursor;
  const route = routeTo(cursor);
  const [way, cost, warning = ""] = route || [];
  let words = [HINTS[tool]], line;
  if (cursor) {
    words = standingIn(cursor).map((thing) => thing.firstChild.textContent);
    if (anchor) {
      const hexes = distance(anchor, cursor);
      words.unshift(`${hexes} ${hexes === 1 ? "hex" : "hexes"}`);
      line = [anchor, cursor];
    } else if (route) {
      words.unshift(cost || choice.label);
      line = `${pieceOf(choice.who)?.dataset.hex ?? ""} ${way} ${keyOf(cursor)}`.match(/\S+/g).map(parse);
    } else if (!words.length) words = [`Column ${columnOf(cursor) + 1}, row ${cursor.r + 1}`];
  } else if (choice && !tool && !isComposing()) words = [`${choice.label}: pick a lit hex.${part("risky").getAttribute("d") && " A dot marks a risk."}`];
  draw("cursor", cursor && outline([cursor], 28));
  draw("way", line && through(line.map(centre)));
  for (const name of ["cursor", "way"]) part(name).classList = route ? `open ${warning && "warned"}` : "";
  part("says").textContent = words.join(" · ");
  part("warns").textContent = warning;
  part("go").hidden = !(held && route);
  part("go").textContent = `${choice?.label} ${warning ? "anyway" : "here"}`;
  part("put").hidden = part("go").hidden || !isGm || !!picker;
}

function light() {
  const keys = Object.keys((!tool && choice?.hexes) || {});
  draw("lit", outline(keys.map(parse), 27));
  draw("risky", outline(keys.filter((key) => choice.hexes[key][2]).map(parse), 3.5));
}

function take(next) {
  tool = next;
  anchor = null;
  for (const button of board.querySelectorAll("[data-tool]")) button.ariaPressed = button.dataset.tool === tool;
  light();
  show();
}

// An open picker's hexes come before those of the turn's ordinary move.
function refresh() {
  const open = composer.querySelector(".hex-picker");
  const text = (open ?? part("reach")).querySelector("[data-choice]")?.textContent;
  const opened = open && !picker;
  picker = open;
  if (text === source && !opened) return composer.querySelector("form") && !open ? show() : show(cursor, held);
  source = text;
  choice = text && JSON.parse(text);
  take(opened ? null : tool);
  if (!opened) return;
  view.measure();
  if (pieceOf(choice.who)) view.reveal(placeOf(pieceOf(choice.who)), 150);
  part("svg").focus({ preventScroll: true });
}

function go() {
  // Sent from inside the picker, so that the composer closes when it is done.
  send(choice.verb, choice.url, { target: keyOf(cursor) }, picker?.firstElementChild);
  settle();
}

function put(id) {
  send("POST", board.dataset.act, { stamp: id, option: "place", "v.column": columnOf(cursor) + 1, "v.row": cursor.r + 1 });
  settle();
}

function settle() {
  part("svg").focus({ preventScroll: true });
  show();
}

// `sure` skips the confirmation, unless the step has a warning.
function pick(hex, piece, sure) {
  const again = held && keyOf(held) === keyOf(hex);
  if (tool === "ruler") {
    if (held || !anchor) anchor = hex;
    return show(hex, anchor !== hex);
  }
  show(hex, routeTo(hex));
  if (!cursor) return;
  if (tool) {
    send("POST", board.dataset.ping, { hex: keyOf(hex) });
    take();
  } else if (piece && !picker) send("GET", board.dataset.inspect, { who: idOf(piece) });
  else if (held && (again || (sure && !routeTo(hex)[2]))) go();
}

function claim(start, event) {
  const piece = event.target.closest(".piece");
  if (tool || !piece || !(isGm || idOf(piece) === choice?.who)) return null;
  const ghost = part("ghost");
  function cancel() {
    dragged = null;
    ghost.removeAttribute("href");
  }
  return {
    taps: true,
    cancel,
    move(point) {
      dragged = piece;
      ghost.setAttribute("href", `#${piece.id}`);
      ghost.setAttribute("transform", `translate(${point.x - start.x} ${point.y - start.y})`);
      show(hexAt(point));
    },
    end() {
      const walks = routeTo(cursor);
      cancel();
      if (walks) pick(cursor, null, true);
      else if (isGm && cursor && keyOf(cursor) !== piece.dataset.hex) put(idOf(piece));
      else show();
    },
  };
}

// Added before the view's own listener, which would pan.
let presses = 0;
part("svg").addEventListener("keydown", (event) => {
  const arrow = !event.shiftKey && !event.altKey && ARROWS[event.key];
  if (arrow) {
    const home = pieceOf(choice?.who) ?? board.querySelector(".acting") ?? board.querySelector(".piece");
    const from = cursor ?? parse(home?.dataset.hex ?? "0,0");
    const to = hexIn(columnOf(from) + arrow[0], from.r + arrow[1]);
    show(isOnMap(to) ? to : from);
    view.reveal(centre(cursor));
  } else if (event.key === "Enter" && cursor) {
    const pieces = standingIn(cursor).filter((thing) => thing.id);
    pick(cursor, pieces[presses++ % pieces.length], true);
  } else if (event.key === "Escape") take();
  else return;
  event.preventDefault();
});

const view = stage({
  claim,
  tap(point, { target }) {
    const piece = target.closest(".piece");
    pick(piece ? parse(piece.dataset.hex) : hexAt(point), piece);
  },
  hover(point) {
    const hex = hexAt(point);
    if (!held && !(cursor && keyOf(cursor) === keyOf(hex))) show(hex);
  },
});

board.addEventListener("click", ({ target }) => {
  const wanted = target.closest("[data-tool]")?.dataset.tool;
  if (wanted) take(wanted === tool ? null : wanted);
});
part("svg").addEventListener("mouseleave", () => held || show());
part("go").addEventListener("click", go);
part("put").addEventListener("click", () => put(choice.who));
document.body.addEventListener("live:update", refresh);
new MutationObserver(refresh).observe(composer, { childList: true, subtree: true, characterData: true });
refresh();
board.dataset.ready = "";
