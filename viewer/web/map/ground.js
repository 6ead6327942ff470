// The map's layers, each as a canvas that is drawn once and then only scaled.

import { CREEP, IN_FOG, IN_SIGHT } from "../game/world.js";

const DETAIL = 6; // pixels for a cell of the terrain
const LOW = [46, 60, 66],
  HIGH = [84, 96, 88],
  BLOCKED = [11, 15, 22];

function canvasOf(width, height) {
  return Object.assign(document.createElement("canvas"), { width, height });
}

/** One pixel for each cell. `colour(cell)` gives red, green, blue and opacity, from 0 to 255. */
function cellImage({ width, height }, colour, canvas = canvasOf(width, height)) {
  const image = new ImageData(width, height);
  for (let y = 0; y < height; y++) {
    for (let x = 0, pixel = (height - 1 - y) * width * 4; x < width; x++, pixel += 4) {
      const value = colour(y * width + x);
      for (let i = 0; i < 4; i++) image.data[pixel + i] = value[i];
    }
  }
  canvas.getContext("2d").putImageData(image, 0, 0);
  return canvas;
}

export function terrainLayer(terrain) {
  const { width, height, elevation, ground } = terrain;
  const levels = elevation.filter((_, cell) => ground[cell]).sort();
  const [low, span] = [levels[0], levels.at(-1) - levels[0]];
  const cells = cellImage(terrain, (cell) => {
    if (!ground[cell]) return [...BLOCKED, 255];
    const share = span ? (elevation[cell] - low) / span : 0.5;
    const shade = ground[cell] === 1 ? 0.86 : 1;
    return [...LOW.map((value, i) => (value + share * (HIGH[i] - value)) * shade), 255];
  });
  const canvas = canvasOf(width * DETAIL, height * DETAIL);
  const pen = canvas.getContext("2d");
  pen.imageSmoothingEnabled = false;
  pen.drawImage(cells, 0, 0, canvas.width, canvas.height);
  outline(pen, terrain, (cell) => ground[cell] > 0, "#c9d6c066");
  return canvas;
}

export function regionLayer(terrain) {
  const canvas = canvasOf(terrain.width * DETAIL, terrain.height * DETAIL);
  const pen = canvas.getContext("2d");
  terrain.region.forEach((region, cell) => {
    if (!region) return;
    const [x, y] = [cell % terrain.width, terrain.height - 1 - Math.floor(cell / terrain.width)];
    pen.fillStyle = `hsl(${region * 137.5} 75% 60% / 0.25)`;
    pen.fillRect(x * DETAIL, y * DETAIL, DETAIL, DETAIL);
  });
  outline(pen, terrain, (cell) => terrain.region[cell], "#ffffff55");
  return canvas;
}

const SHADES = [];
for (const [sight, darkness] of [
  [0, 120],
  [IN_FOG, 70],
  [IN_SIGHT, 0],
]) {
  SHADES[sight] = [11, 15, 22, darkness];
  SHADES[sight + CREEP] = [110 - darkness / 2, 40, 140 - darkness / 2, 110 + darkness / 2];
}

export function fogLayer(terrain, sight, canvas) {
  return cellImage(terrain, (cell) => SHADES[sight[cell]], canvas);
}

/** Draws the edges between the cells for which `kind` differs. */
function outline(pen, { width, height }, kind, colour) {
  pen.fillStyle = colour;
  for (let y = 1; y < height; y++) {
    for (let x = 1; x < width; x++) {
      const [cell, left, bottom] = [y * width + x, x * DETAIL, (height - y) * DETAIL];
      if (kind(cell) !== kind(cell - 1)) pen.fillRect(left, bottom - DETAIL, 1, DETAIL);
      if (kind(cell) !== kind(cell - width)) pen.fillRect(left, bottom, DETAIL, 1);
    }
  }
}
