// What is drawn over the map: the drag box, a building's outline, and orders as they are given.

import { COLOURS, drawLine, extent, orderColour } from "./map/glyphs.js";
import { siteFor } from "./orders.js";

const MARK_MS = 600;
const BUILDABLE = 2;

export function drawOverlay(pen, game) {
  const { map, box, armed, pointer } = game;
  game.marks = game.marks.filter((mark) => age(mark) < 1);
  for (const mark of game.marks.filter((mark) => mark.units)) {
    const [to, colour] = [map.toScreen(mark.x, mark.y), orderColour(mark.verb)];
    pen.globalAlpha = 1 - age(mark);
    for (const { x, y } of game.unitsOf(mark.units.map(({ id }) => id))) drawLine(pen, map.toScreen(x, y), to, colour);
    ring(pen, to, 6 + 14 * (1 - age(mark)), colour);
  }
  pen.globalAlpha = 1;
  if (box) shade(pen, box[0], box[1], COLOURS.selected);
  if (armed?.footprint && pointer) drawSite(pen, game, siteFor(game.world, armed, map.toWorld(...pointer)));
  if (game.marks.length) map.redraw();
  game.minimap.redraw(); // for the camera's frame
}

export function drawMinimapOverlay(pen, { map, minimap, marks }) {
  const [[left, top], [right, bottom]] = [[0, 0], map.size].map((corner) => minimap.toScreen(...map.toWorld(...corner)));
  Object.assign(pen, { strokeStyle: "#f2f6fc", lineWidth: 1 });
  pen.strokeRect(left, top, right - left, bottom - top);
  for (const mark of marks) {
    const colour = mark.units ? orderColour(mark.verb) : COLOURS.enemy;
    ring(pen, minimap.toScreen(mark.x, mark.y), 3 + 9 * Math.max(0, 1 - age(mark)), colour);
  }
}

const age = (mark) => (performance.now() - mark.at) / MARK_MS;

function drawSite(pen, { map, world, armed }, { centre: [x, y], geyser }) {
  const half = armed.footprint / 2;
  const fits = armed.on_geyser ? geyser : isClear(world, x, y, half);
  shade(pen, map.toScreen(x - half, y + half), map.toScreen(x + half, y - half), fits ? COLOURS.geyser : COLOURS.enemy);
}

/** A first guess. The game has the last word, as on creep and power. */
function isClear({ terrain, units }, x, y, half) {
  for (let row = y - half; row < y + half; row++) {
    for (let column = x - half; column < x + half; column++) {
      if (terrain.ground[row * terrain.width + column] !== BUILDABLE) return false;
    }
  }
  return [...units.values()].every((unit) => {
    const [width, height] = extent(unit);
    const stands = unit.footprint || unit.side === "neutral";
    return !stands || Math.abs(unit.x - x) >= width + half || Math.abs(unit.y - y) >= height + half;
  });
}

function shade(pen, [left, top], [right, bottom], colour) {
  Object.assign(pen, { fillStyle: `${colour}33`, strokeStyle: colour, lineWidth: 1.5 });
  pen.fillRect(left, top, right - left, bottom - top);
  pen.strokeRect(left, top, right - left, bottom - top);
}

function ring(pen, [x, y], radius, colour) {
  Object.assign(pen, { strokeStyle: colour, lineWidth: 2.5 });
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.stroke();
}
