// Draws a World on a canvas, which CSS must give a size. North is up, as in the game.

import {
  COLOURS,
  drawLine,
  drawSelection,
  drawText,
  drawUnit,
  extent,
  orderColour,
} from "./glyphs.js";
import { fogLayer, regionLayer, terrainLayer } from "./ground.js";

const CLOSEST = 64; // pixels for a cell
const REACH = 8; // pixels by which a click may miss a unit

export class MapView {
  world = null;
  camera = { x: 0, y: 0, zoom: 16 };
  selected = new Set(); // ids
  layers = {
    fog: true,
    orders: true,
    labels: true,
    regions: false,
    bases: false,
    chokepoints: false,
  };
  overlay = (pen) => {}; // draws last, in pixels
  onClick = (event) => {}; // a press of a panning button that was no drag

  #canvas;
  #pen;
  #whole;
  #terrain;
  #ground;
  #regions;
  #sight;
  #fog;
  #shownAt = 0;
  #duration = 0;
  #blend = 1;
  #pending = false;

  /** `whole` keeps all the map in view, for a minimap. `panButtons` are of PointerEvent.button. */
  constructor(canvas, { whole = false, panButtons = [0, 1] } = {}) {
    [this.#canvas, this.#whole] = [canvas, whole];
    this.#pen = canvas.getContext("2d", { alpha: false });
    new ResizeObserver(() => this.redraw()).observe(canvas);
    if (!whole) this.#listen(panButtons);
  }

  /** Units glide from their last places for `milliseconds`. */
  show(world, milliseconds = 0) {
    if (world.terrain !== this.#terrain) {
      this.#terrain = world.terrain;
      this.#ground = terrainLayer(world.terrain);
      this.#regions = this.#fog = undefined;
      this.centre(world.terrain.start.x, world.terrain.start.y);
    }
    [this.world, this.#shownAt, this.#duration] = [world, performance.now(), milliseconds];
    this.redraw();
  }

  redraw() {
    if (this.#pending) return;
    this.#pending = true;
    requestAnimationFrame(() => {
      this.#pending = false;
      if (this.world) this.draw();
    });
  }

  get size() {
    return [this.#canvas.clientWidth, this.#canvas.clientHeight];
  }

  get showsAll() {
    return this.camera.zoom <= this.#fittingZoom();
  }

  /** From cells to pixels within the canvas. */
  toScreen(x, y, [width, height] = this.size) {
    const { camera } = this;
    return [width / 2 + (x - camera.x) * camera.zoom, height / 2 - (y - camera.y) * camera.zoom];
  }

  toWorld(left, top) {
    const [{ camera }, [width, height]] = [this, this.size];
    return [
      camera.x + (left - width / 2) / camera.zoom,
      camera.y - (top - height / 2) / camera.zoom,
    ];
  }

  centre(x, y) {
    if (!this.#terrain) return;
    // At most a quarter of the view is spent on what lies beyond an edge of the map.
    const within = (value, cells, pixels) => {
      const least = Math.min(cells / 2, pixels / 4 / this.camera.zoom);
      return clamp(value, least, cells - least);
    };
    const [{ width, height }, size] = [this.#terrain, this.size];
    Object.assign(this.camera, { x: within(x, width, size[0]), y: within(y, height, size[1]) });
    this.redraw();
  }

  /** Keeps the place under a pixel where it is. */
  zoomBy(factor, left = this.size[0] / 2, top = this.size[1] / 2) {
    if (!this.#terrain) return;
    const [x, y] = this.toWorld(left, top);
    this.camera.zoom = clamp(this.camera.zoom * factor, this.#fittingZoom(), CLOSEST);
    const [nowX, nowY] = this.toWorld(left, top);
    this.centre(this.camera.x + x - nowX, this.camera.y + y - nowY);
  }

  fit() {
    const { width, height } = this.#terrain;
    Object.assign(this.camera, { x: width / 2, y: height / 2, zoom: this.#fittingZoom() });
    if (!this.#whole) this.redraw();
  }

  /** The unit at a pixel, if any. A small one wins over a building that it stands on. */
  pick(left, top) {
    const [x, y] = this.toWorld(left, top);
    let [best, least] = [undefined, Infinity];
    for (const unit of this.world?.units.values() ?? []) {
      const [[w, h], [unitX, unitY]] = [extent(unit), this.#placeOf(unit)];
      const miss = Math.max(Math.abs(unitX - x) - w, Math.abs(unitY - y) - h);
      const rank =
        (miss > 0 ? 100 + miss : w) +
        (unit.side === "neutral") +
        Math.hypot(unitX - x, unitY - y) / 4;
      if (miss * this.camera.zoom <= REACH && rank < least) [best, least] = [unit, rank];
    }
    return best;
  }

  draw() {
    const [pen, size, { world, layers }] = [this.#pen, this.size, this];
    if (!size[0] || !size[1]) return;
    if (this.#whole) this.fit();
    this.#blend = this.#duration
      ? Math.min(1, (performance.now() - this.#shownAt) / this.#duration)
      : 1;
    if (this.#blend < 1) this.redraw();
    const [width, height] = size.map((side) => Math.round(side * devicePixelRatio));
    if (this.#canvas.width !== width || this.#canvas.height !== height) {
      Object.assign(this.#canvas, { width, height });
    }
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle", fillStyle: COLOURS.ink });
    pen.fillRect(0, 0, ...size);
    const at = (x, y) => this.toScreen(x, y, size);
    this.#drawGround(at);
    this.#drawPlaces(at);
    const margin = 4 * this.camera.zoom;
    const placed = Array.from(world.units.values(), (unit) => [
      unit,
      ...at(...this.#placeOf(unit)),
    ]);
    if (layers.orders && !this.#whole) this.#drawOrders(placed, at);
    const inView = placed.filter(([, x, y]) => Math.max(-x, -y, x - size[0], y - size[1]) < margin);
    inView.sort(([a], [b]) => altitude(a) - altitude(b));
    for (const each of inView) drawUnit(pen, ...each, this.camera.zoom);
    for (const each of inView) {
      if (this.selected.has(each[0].id)) drawSelection(pen, ...each, this.camera.zoom);
    }
    if (layers.labels && !this.#whole) this.#drawLabels(at);
    this.overlay(pen);
  }

  #drawGround(at) {
    const { terrain, sight } = this.world;
    const { zoom } = this.camera;
    const cover = (layer, smooth) => {
      this.#pen.imageSmoothingEnabled = smooth;
      this.#pen.drawImage(
        layer,
        ...at(0, terrain.height),
        terrain.width * zoom,
        terrain.height * zoom,
      );
    };
    cover(this.#ground, zoom < 6);
    if (this.layers.fog) {
      if (sight !== this.#sight || !this.#fog)
        [this.#sight, this.#fog] = [sight, fogLayer(terrain, sight, this.#fog)];
      cover(this.#fog, true);
    }
    if (this.layers.regions) cover((this.#regions ??= regionLayer(terrain)), zoom < 6);
  }

  #drawPlaces(at) {
    const [pen, { terrain }, { layers }] = [this.#pen, this.world, this];
    for (const { x, y, x2, y2 } of layers.chokepoints ? terrain.chokepoints : []) {
      drawLine(pen, at(x + 0.5, y + 0.5), at(x2 + 0.5, y2 + 0.5), "#ff9f43", 3);
    }
    for (const { x, y } of layers.bases ? terrain.bases : []) {
      Object.assign(pen, { strokeStyle: COLOURS.selected, lineWidth: 1.5 });
      pen.strokeRect(...at(x - 2.5, y + 2.5), 5 * this.camera.zoom, 5 * this.camera.zoom);
    }
    for (const { id, x, y } of layers.regions ? terrain.regions : [])
      drawText(pen, `${id}`, ...at(x, y));
  }

  #drawOrders(placed, at) {
    for (const [unit, ...from] of placed) {
      const target = this.world.units.get(unit.target);
      const to = target ? this.#placeOf(target) : [unit.target_x, unit.target_y];
      if (!unit.order || !(to[0] || to[1])) continue;
      const isSelected = this.selected.has(unit.id);
      drawLine(
        this.#pen,
        from,
        at(...to),
        orderColour(unit.order) + (isSelected ? "" : "38"),
        isSelected ? 2 : 1,
      );
    }
    this.#pen.lineWidth = 1;
  }

  #drawLabels(at) {
    const loose = [];
    for (const { id, text, x, y } of this.world.labels) {
      const unit = this.world.units.get(id);
      if (id && !unit) loose.push(text);
      else {
        const [left, top] = at(...(unit ? this.#placeOf(unit) : [x + 0.5, y + 0.5]));
        drawText(this.#pen, text, left, unit ? top - extent(unit)[1] * this.camera.zoom - 13 : top);
      }
    }
    this.#pen.textAlign = "left";
    drawText(this.#pen, loose.join("\n"), 14, 60);
    this.#pen.textAlign = "center";
  }

  #placeOf({ x, y, from }) {
    const left =
      from.loop === this.world.loop && Math.hypot(x - from.x, y - from.y) < 4 ? 1 - this.#blend : 0;
    return [x + (from.x - x) * left, y + (from.y - y) * left];
  }

  #fittingZoom() {
    return Math.min(this.size[0] / this.#terrain.width, this.size[1] / this.#terrain.height);
  }

  #listen(panButtons) {
    const canvas = this.#canvas;
    let travelled = null; // pixels, while a panning button is down
    canvas.addEventListener("pointerdown", (event) => {
      if (!panButtons.includes(event.button)) return;
      event.preventDefault();
      canvas.setPointerCapture(event.pointerId);
      travelled = 0;
    });
    canvas.addEventListener("pointermove", ({ movementX, movementY }) => {
      if (travelled === null) return;
      travelled += Math.hypot(movementX, movementY);
      const { x, y, zoom } = this.camera;
      if (travelled > 4) this.centre(x - movementX / zoom, y + movementY / zoom);
    });
    canvas.addEventListener("pointerup", (event) => {
      if (travelled !== null && travelled <= 4) this.onClick(event);
      travelled = null;
    });
    canvas.addEventListener("wheel", (event) => {
      event.preventDefault();
      this.zoomBy(1.002 ** -event.deltaY, event.offsetX, event.offsetY);
    });
  }
}

const clamp = (value, low, high) => Math.max(low, Math.min(high, value));
const altitude = (unit) => (unit.side === "neutral" ? 0 : unit.flying ? 3 : unit.footprint ? 1 : 2);
