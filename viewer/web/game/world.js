// The state of a game at one frame. It is built from the frames of recording/frames.py.
// Whatever changes is replaced and never altered, which makes a copy cheap.

import { FactList } from "./fact_list.js";

export const LOOPS_PER_SECOND = 22.4;
export const IN_FOG = 1,
  IN_SIGHT = 2,
  CREEP = 4; // in World.sight; 0 is unexplored
const SCALE = 10; // frames give places in tenths of a cell

export function clock(loop) {
  const seconds = Math.floor(loop / LOOPS_PER_SECOND + 1e-6);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

/** With the tenths by which --at tells a frame from the one before. */
export function exactClock(loop) {
  const tenths = Math.floor((10 * loop) / LOOPS_PER_SECOND + 1e-6) % 10;
  return tenths ? `${clock(loop)}.${tenths}` : clock(loop);
}

export class World {
  loop = 0;
  terrain = null;
  sight = new Uint8Array(); // for each cell, in rows from y = 0
  units = new Map(); // by id, with the fields of Scene.Unit, and where it stood in `from`
  figures = {};
  labels = [];
  outcome = null;
  entities = new Map();
  minds = new Map();
  facts = new Map(); // global percepts, by name
  board = new Map();

  copy() {
    const copy = Object.assign(new World(), this);
    for (const [key, value] of Object.entries(this)) {
      if (value instanceof Map) copy[key] = new Map(value);
    }
    return copy;
  }

  apply(frame) {
    this.loop = frame.loop;
    this.outcome = frame.outcome ?? null;
    if (frame.terrain) this.#setTerrain(frame.terrain);
    if (frame.sight) this.#see(frame.sight);
    if (frame.figures) this.figures = { ...this.figures, ...frame.figures };
    if (frame.labels) this.labels = frame.labels.all;
    this.#applyUnits(frame);
    this.#applyMinds(frame);
    for (const [key, value] of frame.board ?? []) {
      if (value === null) this.board.delete(key);
      else this.board.set(key, value);
    }
    return this;
  }

  #setTerrain(terrain) {
    const cells = (name) => Uint8Array.from(atob(terrain[name]), (c) => c.charCodeAt(0));
    const grids = {
      elevation: cells("elevation"),
      ground: cells("ground"),
      region: cells("region"),
    };
    this.terrain = { ...terrain, ...grids };
    this.sight = new Uint8Array(terrain.width * terrain.height);
  }

  #see(changes) {
    this.sight = this.sight.slice();
    for (let i = 0, cell = 0; i < changes.length; i += 2) {
      cell += changes[i];
      this.sight[cell] = changes[i + 1];
    }
  }

  #applyUnits({ units = [], moves = [], gone = [] }) {
    for (const changes of units) {
      const before = this.units.get(changes.id);
      const unit = { ...before, ...changes };
      for (const key of ["x", "y", "target_x", "target_y"]) {
        if (key in changes) unit[key] /= SCALE;
      }
      this.#place(unit, before ?? unit);
    }
    for (let i = 0; i < moves.length; i += 3) {
      const before = this.units.get(moves[i]);
      const moved = (from, by) => Math.round(from * SCALE + by) / SCALE;
      const [x, y] = [moved(before.x, moves[i + 1]), moved(before.y, moves[i + 2])];
      this.#place({ ...before, x, y }, before);
    }
    for (const id of gone) this.units.delete(id);
  }

  #place(unit, { x, y }) {
    unit.from = { x, y, loop: this.loop };
    this.units.set(unit.id, unit);
  }

  #applyMinds({ entities = [], deleted = [], minds = [], facts }) {
    for (const [id, name, type, kinds, subscriptions] of entities) {
      this.entities.set(id, { id, name, type, kinds, subscriptions });
    }
    const blank = { bases: new Map(), fired: [] };
    for (const { id, program, bases, fired, error } of minds) {
      const before = program ? { ...blank, program, since: this.loop } : this.minds.get(id);
      const mind = { ...before };
      if (bases) mind.bases = edit(new Map(mind.bases), bases);
      if (fired) Object.assign(mind, { fired, error }); // the rule that it ended in, and its text
      const firing = fired?.findLast(
        ([, , action, skipped]) => action && action !== "[]" && !skipped,
      );
      if (firing) mind.acted = { firing, loop: this.loop };
      if (before) this.minds.set(id, mind);
    }
    for (const id of deleted) {
      this.entities.delete(id);
      this.minds.delete(id);
    }
    if (facts) edit(this.facts, facts);
  }
}

function edit(bases, edits) {
  for (const [name, [positions, added]] of Object.entries(edits)) {
    bases.set(name, (bases.get(name) ?? new FactList()).edited(positions, added));
  }
  return bases;
}
