// How units look. Places and sizes here are in pixels.

export const COLOURS = {
  self: "#58a6ff",
  worker: "#8fdcff",
  enemy: "#ff6b5e",
  unseen: "#d2a8ff", // an enemy, in hindsight
  neutral: "#a59f94",
  minerals: "#4fe0d2",
  geyser: "#7ddc6b",
  selected: "#ffd866",
  ink: "#0b0f16",
};
const ORDER_COLOURS = {
  attack: "#ff8a7a",
  gather: "#4fe0d2",
  returnCargo: "#4fe0d2",
  build: "#ffd866",
};
const FONT = "system-ui, sans-serif";

export const orderColour = (order) => ORDER_COLOURS[order] ?? "#9be08a";

/** Half its width and half its height, in cells. */
export function extent({ group, footprint, radius }) {
  if (group === "minerals") return [0.95, 0.45];
  const half = group === "geyser" ? 1.4 : footprint ? footprint / 2 - 0.08 : Math.max(radius, 0.3);
  return [half, half];
}

function colourOf({ side, group, isUnseen }) {
  if (isUnseen) return COLOURS.unseen;
  if (side === "neutral") return COLOURS[group] ?? COLOURS.neutral;
  return side === "self" && group === "worker" ? COLOURS.worker : COLOURS[side];
}

function trace(pen, unit, x, y, w, h) {
  pen.beginPath();
  if (unit.group === "building" || unit.footprint || unit.group === "minerals") {
    pen.roundRect(
      x - w,
      y - h,
      2 * w,
      2 * h,
      Math.min(w, h) * (unit.group === "geyser" ? 0.9 : 0.25),
    );
  } else if (unit.flying) {
    for (const [dx, dy] of [
      [0, -1.2],
      [1.2, 0],
      [0, 1.2],
      [-1.2, 0],
    ])
      pen.lineTo(x + dx * w, y + dy * h);
    pen.closePath();
  } else {
    pen.arc(x, y, w, 0, 2 * Math.PI);
  }
}

/** supplyDepot is SD, and marine is Ma. */
function initials(type) {
  const capitals = type.replace(/[^A-Z]/g, "");
  return type.slice(0, 1).toUpperCase() + (capitals || type.slice(1)).slice(0, 1);
}

export function drawUnit(pen, unit, x, y, zoom) {
  const [w, h] = extent(unit).map((half) => Math.max(half * zoom, 1.5));
  const colour = colourOf(unit);
  const isLarge = unit.group === "building" && zoom > 3;
  const opacity = unit.visible ? 1 : 0.45;
  trace(pen, unit, x, y, w, h);
  pen.globalAlpha =
    opacity * (isLarge ? 0.2 + 0.25 * unit.progress : unit.side === "neutral" ? 0.7 : 1);
  pen.fillStyle = colour;
  pen.fill();
  pen.globalAlpha = opacity;
  if (isLarge || w > 4) {
    pen.strokeStyle = isLarge ? colour : COLOURS.ink;
    pen.lineWidth = isLarge ? 1.5 : 1;
    pen.stroke();
  }
  if (unit.side !== "neutral" && w >= 7.5) {
    const spelled = isLarge && 2 * w > 7.6 * unit.type.length;
    pen.font = `600 ${spelled || isLarge ? 11 : w < 10 ? 8 : 11}px ${FONT}`;
    pen.fillStyle = isLarge ? "#f2f6fc" : COLOURS.ink;
    pen.fillText(spelled ? unit.type : initials(unit.type), x, y + 0.5);
  }
  if (zoom > 3 && unit.side !== "neutral") drawBars(pen, unit, x, y, w, h);
  pen.globalAlpha = 1;
}

function drawBars(pen, { vitality, progress, queue, queue_progress }, x, y, w, h) {
  const half = Math.max(w, 5);
  const bar = (top, share, colour) => {
    pen.fillStyle = COLOURS.ink;
    pen.fillRect(x - half, top, 2 * half, 3);
    pen.fillStyle = colour;
    pen.fillRect(x - half, top, 2 * half * share, 3);
  };
  if (vitality < 1 && progress === 1) bar(y - h - 5, vitality, `hsl(${120 * vitality} 75% 55%)`);
  if (progress < 1) bar(y + h + 2, progress, "#f2f6fc");
  else if (queue.length) bar(y + h + 2, queue_progress, COLOURS.selected);
}

export function drawSelection(pen, unit, x, y, zoom) {
  const [w, h] = extent(unit).map((half) => half * zoom + 3);
  trace(pen, unit, x, y, w, h);
  pen.strokeStyle = COLOURS.selected;
  pen.lineWidth = 2;
  pen.stroke();
}

export function drawText(pen, text, x, y, colour = "#f2f6fc") {
  Object.assign(pen, {
    font: `600 12px ${FONT}`,
    strokeStyle: COLOURS.ink,
    lineWidth: 3,
    lineJoin: "round",
  });
  pen.fillStyle = colour;
  text.split("\n").forEach((line, row) => {
    pen.strokeText(line, x, y + 14 * row);
    pen.fillText(line, x, y + 14 * row);
  });
}

export function drawLine(pen, from, to, colour, width = 1) {
  pen.beginPath();
  pen.moveTo(...from);
  pen.lineTo(...to);
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.stroke();
}
