// The enemy's units through the fog, from the entries of arena/server/hindsight.py.

import { IN_SIGHT } from "./world.js";

const SCALE = 10; // places are in tenths of a cell
const LONGEST_STEP = 12; // cells in a second; what goes further has not walked

export class Hindsight {
  moments = []; // a second apart, each with its `loop`, `army_value` and `units`
  #kinds = {};

  add({ at, army_value, kinds, units: changed, gone }) {
    Object.assign(this.#kinds, kinds);
    const units = new Map(this.moments.at(-1)?.units);
    for (const row of changed) units.set(row[0], row);
    for (const slot of gone) units.delete(slot);
    this.moments.push({ loop: at, army_value, units });
  }

  /** The last moment up to a loop. */
  indexAt(loop) {
    return this.moments.findLastIndex((moment) => moment.loop <= loop);
  }

  /** A world in which the enemies that are only remembered give way to the real ones. */
  revealed(world) {
    const index = this.indexAt(world.loop);
    if (index < 0) return world;
    const [before, after = before] = this.moments.slice(index, index + 2);
    const share = (world.loop - before.loop) / (after.loop - before.loop || 1);
    const { sight, terrain } = world;
    const known = [...world.units].filter(([, unit]) => unit.side !== "enemy" || unit.visible);
    const units = new Map(known);
    for (const [slot, row] of before.units) {
      const [, kind, fromX, fromY, vitality, progress, wasSeen] = row;
      const [, , toX, toY, , , willBeSeen] = after.units.get(slot) ?? row;
      const part = Math.hypot(toX - fromX, toY - fromY) > LONGEST_STEP * SCALE ? 0 : share;
      const [x, y] = [fromX + (toX - fromX) * part, fromY + (toY - fromY) * part].map(
        (tenths) => tenths / SCALE,
      );
      // The frames have what is seen. Between two moments that differ, the fog's edge decides.
      const isLit = sight[Math.floor(y) * terrain.width + Math.floor(x)] & IN_SIGHT;
      if (wasSeen === willBeSeen ? wasSeen : isLit) continue;
      units.set(-slot, {
        ...this.#kinds[kind],
        ...{ id: -slot, side: "enemy", x, y, from: { x, y }, queue: [], visible: true, isUnseen: true },
        ...{ vitality: vitality / 100, progress: progress / 100 },
      });
    }
    return Object.assign(Object.create(world), { units });
  }
}
