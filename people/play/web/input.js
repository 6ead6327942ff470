// The mouse and the keyboard.

import { byId } from "./dom.js";
import { hotkeys } from "./hud.js";

const DRAG = 5; // pixels that a press may move and still be a click
const TWICE_MS = 400;
const SCROLL = 0.9; // pixels in a millisecond
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };
const LEFT = 0, RIGHT = 2;

const pixelOf = (event) => [event.offsetX, event.offsetY];

export function listen(game) {
  byId("game").oncontextmenu = (event) => event.preventDefault();
  listenToMap(game, byId("map"));
  listenToMinimap(game, byId("minimap"));
  listenToKeys(game);
}

/** Returns whether the press was an order, or put an armed button down. */
function order(game, event, place, unit) {
  // On a Mac, a click with Ctrl is a right click.
  const isRight = event.button === RIGHT || (event.button === LEFT && event.ctrlKey);
  if (isRight && game.armed) game.select(game.selection);
  else if (isRight) game.command(place, unit, event.shiftKey);
  else if (game.armed && event.button === LEFT) game.aim(place, unit, event.shiftKey);
  else return false;
  return true;
}

function listenToMap(game, canvas) {
  const { map } = game;
  const within = ([[x1, y1], [x2, y2]]) =>
    game.mine.filter((unit) => {
      const [x, y] = map.toScreen(unit.x, unit.y);
      return (x - x1) * (x - x2) <= 0 && (y - y1) * (y - y2) <= 0;
    });
  const choose = (units, adds) => {
    const kept = adds ? game.selection.filter((unit) => unit.side === "self") : [];
    if (kept.length && units.length === 1 && kept.includes(units[0])) game.select(kept.filter((unit) => unit !== units[0]));
    else if (units.length) game.select([...kept, ...units.filter((unit) => !kept.length || unit.side === "self")]);
  };
  let presses = 0; // since the last order, which must not be half of a double click
  canvas.addEventListener("pointerdown", (event) => {
    const pixel = pixelOf(event);
    if (!game.isOn) return;
    if (order(game, event, map.toWorld(...pixel), map.pick(...pixel))) presses = 0;
    else if (event.button === LEFT) {
      presses++;
      canvas.setPointerCapture(event.pointerId);
      game.box = [pixel, pixel];
    }
  });
  canvas.addEventListener("pointermove", (event) => {
    game.pointer = pixelOf(event);
    if (game.box) game.box[1] = game.pointer;
    if (game.box || game.armed) map.redraw();
  });
  canvas.addEventListener("pointerup", (event) => {
    if (!game.box) return;
    const [from, to] = [game.box[0], pixelOf(event)];
    const boxed = within([from, to]);
    const movers = boxed.filter((unit) => unit.group !== "building");
    const isClick = Math.hypot(to[0] - from[0], to[1] - from[1]) < DRAG;
    game.box = null;
    choose(isClick ? [map.pick(...to)].filter(Boolean) : movers.length ? movers : boxed, event.shiftKey);
    map.redraw();
  });
  canvas.addEventListener("dblclick", (event) => {
    const picked = map.pick(...pixelOf(event));
    if (picked?.side !== "self" || presses < 2) return;
    choose(within([[0, 0], map.size]).filter((unit) => unit.type === picked.type), event.shiftKey);
  });
}

function listenToMinimap(game, canvas) {
  const placeOf = (event) => game.minimap.toWorld(...pixelOf(event));
  canvas.addEventListener("pointerdown", (event) => {
    if (!game.isOn || order(game, event, placeOf(event))) return;
    canvas.setPointerCapture(event.pointerId);
    game.map.centre(...placeOf(event));
  });
  canvas.addEventListener("pointermove", (event) => {
    if (canvas.hasPointerCapture(event.pointerId)) game.map.centre(...placeOf(event));
  });
}

function listenToKeys(game) {
  const held = new Set();
  let last = {};

  const scroll = (since) =>
    requestAnimationFrame((now) => {
      const { x, y, zoom } = game.map.camera;
      const along = (axis) => [...held].reduce((sum, key) => sum + ARROWS[key][axis], 0);
      const cells = (SCROLL * Math.max(0, now - since)) / zoom;
      game.map.centre(x + along(0) * cells, y + along(1) * cells);
      if (held.size) scroll(now);
    });

  function group(digit, event) {
    const members = game.unitsOf(game.groups[digit] ?? []);
    if (event.ctrlKey || event.shiftKey) {
      if (game.selection.some((unit) => unit.side !== "self")) return game.refuseSelection();
      const units = [...(event.ctrlKey ? [] : members), ...game.selection];
      game.groups[digit] = [...new Set(units.map((unit) => unit.id))];
      return game.refresh();
    }
    if (members.length) game.select(members);
    if (last.code === event.code && !last.ctrlKey && event.timeStamp - last.timeStamp < TWICE_MS) game.lookAt(members);
  }

  function idleWorker() {
    const idle = game.mine.filter((unit) => unit.group === "worker" && !unit.order && unit.visible);
    const next = idle[(idle.indexOf(game.selection[0]) + 1) % idle.length];
    if (next) game.select([next]);
    game.lookAt(next ? [next] : []);
  }

  const plainKeys = {
    Escape: () => game.select(game.selection),
    " ": () => game.lookAt(game.selection),
    F1: idleWorker,
    F2: () => game.select(game.mine.filter((unit) => unit.group === "army" && unit.type !== "overlord")),
  };

  addEventListener("keydown", (event) => {
    if (!game.isOn || event.metaKey || event.altKey || document.querySelector(":modal")) return;
    const digit = event.code.match(/^Digit(\d)$/)?.[1];
    const button = hotkeys(game.buttons).get(event.key.toUpperCase());
    if (digit) group(digit, event);
    else if (event.ctrlKey) return;
    else if (button) game.press(button, event.shiftKey);
    else if (/^[a-z]$/i.test(event.key)) game.refuseSelection();
    else if (event.key in plainKeys) plainKeys[event.key]();
    else if (event.key in ARROWS) {
      if (!held.size) scroll(performance.now());
      held.add(event.key);
    } else return;
    last = event;
    if (event.key !== "Escape") event.preventDefault();
  });
  addEventListener("keyup", (event) => held.delete(event.key));
  addEventListener("blur", () => held.clear());
}
