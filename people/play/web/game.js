// One game as its player has it: the world, the selection, the control groups and the orders.

import { byId } from "./dom.js";
import { COLOURS } from "./map/glyphs.js";
import { showHud } from "./hud.js";
import { listen } from "./input.js";
import { MapView } from "./map/map.js";
import { drawMinimapOverlay, drawOverlay } from "./overlay.js";
import { performers, rightClick, sameButton, siteFor } from "./orders.js";
import { LOOPS_PER_SECOND, World } from "./game/world.js";

const HINT_MS = 2500;
const KEY = `game ${location.pathname}`;
COLOURS.partner = "#e9ccff";

export class Game {
  isOn = false;
  world = new World();
  map = new MapView(byId("map"), { panButtons: [1] });
  minimap = new MapView(byId("minimap"), { whole: true });
  groups = {}; // ids, by digit
  armed = null; // a button that waits for its target
  box = null; // two corners in pixels, during a drag
  pointer = null;
  marks = []; // the orders just given, and where the player's units are being hit
  refusal = null;
  #send; #screen = {}; #cards = {}; #holders = {}; #refusalTimer;

  constructor(send) {
    this.#send = send;
    this.map.overlay = (pen) => drawOverlay(pen, this);
    this.minimap.overlay = (pen) => drawMinimapOverlay(pen, this);
    byId("resign").onclick = () => confirm("Give this game up?") && send({ verb: "resign", units: [] });
    addEventListener("pagehide", () => this.#keep());
    listen(this);
  }

  /** Also after a reload or a lost connection, when the frames start afresh. */
  begin(screen) {
    this.#keep();
    [this.#screen, this.world, this.#cards, this.#holders] = [screen, new World(), {}, {}];
    byId("resign").hidden = !screen.resign;
    byId("game").hidden = false;
  }

  end() {
    this.isOn = false;
    this.armed = this.box = null;
  }

  apply(frame) {
    const hurt = (frame.units ?? []).filter(({ id, vitality }) => vitality < this.world.units.get(id)?.vitality);
    const elapsed = frame.terrain ? 0 : frame.loop - this.world.loop;
    this.world.apply(frame);
    Object.assign(this.#cards, frame.cards);
    Object.assign(this.#holders, frame.holders);
    this.map.show(this.world, Math.min(400, (1000 * elapsed) / LOOPS_PER_SECOND));
    this.minimap.show(this.world);
    if (frame.terrain) this.#restore();
    if (frame.refused) this.refuse(frame.refused);
    const victim = hurt.map(({ id }) => this.world.units.get(id)).find((unit) => unit?.side === "self");
    if (victim) this.#mark({ verb: "alarm", x: victim.x, y: victim.y });
    if (!this.buttons.some((button) => sameButton(button, this.armed))) this.armed = null;
    this.refresh();
  }

  get share() {
    return this.#screen.share;
  }

  get mine() {
    return [...this.world.units.values()].filter((unit) => unit.side === "self");
  }

  get selection() {
    return this.unitsOf(this.map.selected);
  }

  /** Those of all the selected units. */
  get buttons() {
    const buttons = [];
    for (const button of [...new Set(this.selection.map((unit) => this.cardOf(unit)))].flat()) {
      const index = buttons.findIndex((other) => sameButton(other, button));
      if (index < 0) buttons.push(button);
      else if (!button.lacks.length) buttons[index] = button;
    }
    // Cancel comes and goes, and must not move another button from under the pointer.
    const rank = ({ verb, product }) => (verb === "cancel" ? 2 : product ? 1 : 0);
    return buttons.sort((a, b) => rank(a) - rank(b));
  }

  unitsOf(ids) {
    return Array.from(ids, (id) => this.world.units.get(id)).filter(Boolean);
  }

  cardOf(unit) {
    if (unit.side !== "self") return [];
    const isSite = unit.progress < 1 && unit.group === "building";
    return this.#cards[isSite ? "site" : this.#holders[unit.id]] ?? [];
  }

  select(units) {
    this.map.selected = new Set(units.map((unit) => unit.id));
    this.armed = null;
    this.refresh();
  }

  lookAt(units) {
    const middle = (axis) => units.map((unit) => unit[axis]).sort((a, b) => a - b)[units.length >> 1];
    if (units.length) this.map.centre(middle("x"), middle("y"));
  }

  press(button, queued) {
    if (button.lacks.length) return this.refuse(button.lacks);
    this.armed = button.aim === "none" ? null : button;
    if (!this.armed) this.#give(button, performers(this, button), {}, queued);
    this.refresh();
  }

  /** Gives the armed button its target: a place in cells, and the unit there, if any. */
  aim(place, unit, queued) {
    const button = this.armed;
    // An attack on the ground beside a friend or a mineral field is an attack-move.
    const isTarget = unit && button.aim !== "point" && (button.verb !== "attack" || unit.side === "enemy");
    if (!isTarget && button.aim === "unit") return this.refuse("wrongTarget");
    const aim = isTarget ? { unit } : { cell: siteFor(this.world, button, place).cell };
    this.#give(button, performers(this, button, place), aim, queued);
    if (!queued) this.armed = null;
    this.refresh();
  }

  command(place, unit, queued) {
    const orders = rightClick(this, unit);
    if (!orders.length) return this.refuseSelection();
    for (const { button, units, onUnit } of orders) {
      this.#give(button, units, onUnit ? { unit } : { cell: siteFor(this.world, button, place).cell }, queued);
    }
    this.refresh();
  }

  /** For an order that none of the selected units can take. */
  refuseSelection() {
    const [unit] = this.selection;
    if (unit) this.refuse(unit.side === "self" ? "wrongUnit" : "notYours");
  }

  /** Takes a reason, or the names of what is lacking. */
  refuse(refusal) {
    this.refusal = refusal;
    clearTimeout(this.#refusalTimer);
    if (refusal) this.#refusalTimer = setTimeout(() => this.refuse(null), HINT_MS);
    this.refresh();
  }

  refresh() {
    showHud(this);
    this.map.redraw();
    this.minimap.redraw();
  }

  #give({ verb, product }, units, { unit, cell }, queued) {
    if (!units.length) return this.refuse("absent");
    this.#send({ verb, product, units: units.map(({ id }) => id), target: unit?.id, cell, queued });
    const place = cell ? { x: cell[0] + 0.5, y: cell[1] + 0.5 } : (unit ?? units[0]);
    this.#mark({ verb, product, units, x: place.x, y: place.y });
  }

  #mark(mark) {
    this.marks.push({ ...mark, at: performance.now() });
  }

  #keep() {
    if (!this.isOn) return;
    const { camera, selected } = this.map;
    const kept = { game: this.#screen.game, camera, groups: this.groups, selected: [...selected] };
    sessionStorage.setItem(KEY, JSON.stringify(kept));
    this.isOn = false;
  }

  #restore() {
    const kept = JSON.parse(sessionStorage.getItem(KEY));
    const isSameGame = kept?.game === this.#screen.game;
    [this.groups, this.map.selected] = isSameGame ? [kept.groups, new Set(kept.selected)] : [{}, new Set()];
    Object.assign(this.map.camera, isSameGame ? kept.camera : { zoom: 20 });
    if (!isSameGame) this.lookAt(this.mine);
    this.isOn = true;
  }
}
