// The figures, the selection, the control groups and the command card.

import { byId, fill, h } from "./dom.js";
import { COLOURS } from "./map/glyphs.js";
import { sameButton } from "./orders.js";
import { clock } from "./game/world.js";

const LETTERS = [..."QWERTYUIOPASDFGHJKLZXCVBNM"];
const BASIC_KEYS = { move: "M", stop: "S", hold: "H", patrol: "P", attack: "A", gather: "G", rally: "Y", cancel: "X" };
const REFUSALS = {
  noMinerals: "Not enough minerals", noGas: "Not enough gas", noSupply: "Not enough supply",
  noEnergy: "Not enough energy", noSite: "That cannot be placed there", busy: "It is busy",
  noLarva: "There is no larva", wrongTarget: "That is no target for this", notVisible: "That cannot be seen",
  unknownTarget: "The target is gone", absent: "It cannot be reached just now", unpowered: "It has no power",
  notYours: "That unit is not yours to command", wrongUnit: "It cannot take that order",
  refusedByGame: "The game does not allow that", noEffect: "Nothing came of that order",
};

/** supplyDepot is "Supply depot". */
const words = (atom) =>
  atom === "scv" ? "SCV" : atom.replace(/[A-Z]|\d+/g, (part) => ` ${part.toLowerCase()}`).replace(/^./, (c) => c.toUpperCase());
const nameOf = ({ verb, product }) => words(product || verb);

/** The basic orders keep their letters, and each other button gets the first free one of its name. */
export function hotkeys(buttons) {
  const keys = new Map(buttons.filter(({ verb }) => BASIC_KEYS[verb]).map((button) => [BASIC_KEYS[button.verb], button]));
  for (const button of buttons.filter(({ verb }) => !BASIC_KEYS[verb])) {
    const letters = [...nameOf(button).toUpperCase(), ...LETTERS];
    const isFree = (letter) => LETTERS.includes(letter) && !keys.has(letter) && letter !== BASIC_KEYS.cancel;
    if (letters.some(isFree)) keys.set(letters.find(isFree), button);
  }
  return keys;
}

export function showHud(game) {
  const { world, armed, refusal } = game;
  const { minerals, gas, supply, supply_cap } = world.figures;
  const figure = (kind, name, value) => h(`span${kind}`, h("small", name), value);
  const sides = [["self", "Yours"], ...(game.share === "all" ? [] : [["partner", "Your partner's"]]), ["enemy", "Enemy"]];
  fill(byId("clock"), clock(world.loop));
  fill(byId("legend"), sides.map(([side, name]) => h("span", { style: `color: ${COLOURS[side]}` }, `● ${name}`)));
  fill(
    byId("figures"),
    figure(".minerals", "Minerals", minerals),
    figure(".gas", "Gas", gas),
    figure(supply >= supply_cap ? ".bad" : "", "Supply", `${supply}/${supply_cap}`),
  );
  const aiming = armed && `${nameOf(armed)}: click a ${armed.aim === "unit" ? "unit" : "place"}`;
  fill(byId("hint"), refusal ? h("span.bad", wording(refusal)) : aiming);
  byId("map").classList.toggle("aiming", Boolean(armed));
  fill(byId("groups"), groups(game));
  fill(byId("selection"), selection(game));
  fill(byId("card"), card(game));
}

const wording = (refusal) =>
  Array.isArray(refusal) ? `Needs: ${refusal.map(words).join(", ")}` : (REFUSALS[refusal] ?? words(refusal));

function groups(game) {
  return Object.entries(game.groups).map(([digit, ids]) => {
    const units = game.unitsOf(ids);
    const onclick = () => game.select(units);
    const [type, other] = new Set(units.map((unit) => unit.type));
    return type && h("button", { onclick }, h("b", digit), `${units.length} ${other ? "units" : `× ${words(type)}`}`);
  });
}

function selection(game) {
  const units = game.selection;
  if (!units.length && !game.mine.length) return h("p.faint", "You have no units just now.");
  if (!units.length) return h("p.faint", "Click or drag to select, and right-click to give an order.");
  if (units.length === 1) return details(units[0]);
  const types = [...Map.groupBy(units, (unit) => unit.type)];
  const chip = ([type, some]) => h("button", { onclick: () => game.select(some) }, `${some.length} × ${words(type)}`);
  const queued = units.flatMap((unit) => unit.queue).length;
  return [h("h2", `${units.length} selected`), queued > 0 && h("p.faint", `${queued} in production`), h(".row", types.map(chip))];
}

function details({ type, side, health, health_max, shield, energy, contents, progress, order, queue, queue_progress }) {
  const figures = [
    health_max > 0 && `Health ${health}/${health_max}`,
    shield > 0 && `Shield ${shield}`,
    energy > 0 && `Energy ${energy}`,
    contents >= 0 && `${contents} left`,
  ];
  const bar = (value, text) => h(".row", h("progress", { value }), text);
  return [
    h("h2", words(type)),
    side === "partner" && h("p", "Your partner commands this unit."),
    h("p.faint.number", figures.filter(Boolean).join(" · ")),
    progress < 1 && bar(progress, "Under construction"),
    queue.length ? bar(queue_progress, queue.map(words).join(", ")) : order && h("p", words(order)),
  ];
}

function card(game) {
  const { buttons, world: { figures } } = game;
  const keyOf = new Map(Array.from(hotkeys(buttons), ([key, button]) => [button, key]));
  return buttons.map((button) => {
    const { minerals, gas, energy, lacks } = button;
    const isWanting = lacks.length || minerals > figures.minerals || gas > figures.gas;
    const properties = {
      onclick: (event) => game.press(button, event.shiftKey),
      ariaPressed: sameButton(button, game.armed),
      ariaLabel: nameOf(button),
      title: lacks.length ? wording(lacks) : "",
    };
    const costs = [[minerals, "minerals"], [gas, "gas"], [energy, "warning"]].filter(([amount]) => amount > 0);
    const price = costs.map(([amount, kind]) => h(lacks.length ? "span" : `span.${kind}`, amount));
    return h(isWanting ? "button.wanting" : "button", properties, nameOf(button), h("small", price), h("kbd", keyOf.get(button)));
  });
}
