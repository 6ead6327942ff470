// Which of the selected units an order goes to, and what a right click means.

export const sameButton = (one, other) => one.verb === other?.verb && one.product === other.product;
const least = (units, figure) => units.toSorted((a, b) => figure(a) - figure(b)).slice(0, 1);
const distance = (unit, [x, y]) => Math.hypot(unit.x - x, unit.y - y);

/** Those of the selected units that a press goes to, by the rule that the button names. */
export function performers(game, button, place) {
  const able = game.selection.filter((unit) =>
    unit.visible && game.cardOf(unit).some((own) => sameButton(own, button) && !own.lacks.length));
  const justBought = (unit) => game.marks.filter((mark) => mark.product && mark.units[0].id === unit.id).length;
  const errand = (unit) => (place ? distance(unit, place) / 1000 + (unit.order === "build") : 0);
  const figure = {
    leastBusy: (unit) => unit.queue.length + justBought(unit) + errand(unit),
    busiest: (unit) => -unit.queue.length,
    mostEnergy: (unit) => -unit.energy,
  }[button.performers];
  return figure ? least(able, figure) : able;
}

/** The orders that a right click gives, one for each thing that it means to the selected units. */
export function rightClick(game, target) {
  const orders = new Map();
  for (const unit of game.selection) {
    const card = game.cardOf(unit);
    const [verb, onUnit] = meanings(unit, target).find(([verb]) => card.some((button) => button.verb === verb)) ?? [];
    const key = `${verb} ${onUnit}`;
    if (verb && !orders.has(key)) orders.set(key, { button: card.find((b) => b.verb === verb), units: [], onUnit });
    orders.get(key)?.units.push(unit);
  }
  return [...orders.values()];
}

/** Verbs, the likeliest first, each with whether it aims at the target or at the ground. */
function meanings(unit, target) {
  const ground = [["move", false], ["rally", false]];
  if (!target || target.id === unit.id) return ground;
  if (target.side === "enemy") return [["attack", target.visible || target.group === "building"], ...ground];
  const hasGas = target.side !== "neutral" && target.contents > 0 && target.progress === 1;
  if (target.group === "minerals" || hasGas) return [["gather", true], ["rally", true], ...ground];
  if (target.side === "neutral") return ground;
  const repair = target.vitality < 1 || target.progress < 1 ? [["repair", true]] : [];
  return [...repair, ["move", target.group !== "building"], ["rally", true]];
}

/** The cell that an action names for a place, and the centre of what would stand there. */
export function siteFor({ units, terrain }, { footprint, on_geyser }, place) {
  const geysers = on_geyser ? [...units.values()].filter((unit) => unit.group === "geyser") : [];
  const [geyser] = least(geysers.filter((unit) => distance(unit, place) < 4), (unit) => distance(unit, place));
  const half = ((footprint || 1) % 2) / 2;
  const cell = (geyser ? [geyser.x, geyser.y] : place).map((value, axis) =>
    Math.max(0, Math.min(Math.round(value - half), (axis ? terrain.height : terrain.width) - 1)));
  return { cell, centre: cell.map((value) => value + half), geyser };
}
