// Play, step and speed, and the timeline with its errors and deaths.

import { byId, fill, h } from "./dom.js";
import { counted } from "./lists.js";
import { clock } from "./game/world.js";

const SLOTS = 200; // along the timeline, each with one mark of a kind at most
const TEXT_BOXES = "input[type=text], input[type=search]";

export class Timeline {
  #session;
  #kinds;

  /** `onError` is called after a jump to one. */
  constructor(session, onError) {
    this.#session = session;
    this.#kinds = [
      { name: "error", entries: session.frameLog.errors, colour: "bad", then: onError },
      { name: "death", entries: session.frameLog.deaths, colour: "faint" },
    ];
    const toggle = () => (session.isPlaying ? session.pause() : session.play());
    byId("play").onclick = toggle;
    byId("back").onclick = () => session.step(-1);
    byId("step").onclick = () => session.step(1);
    byId("speed").onchange = ({ target }) => session.setSpeed(Number(target.value));
    byId("seek").oninput = ({ target }) => session.seek(target.valueAsNumber);
    const keys = {
      " ": toggle,
      ArrowLeft: () => session.step(-1),
      ArrowRight: () => session.step(1),
    };
    // Only a text box keeps these keys. Enter presses a button, and ↑ and ↓ serve a menu.
    const isOurs = (event) =>
      event.key in keys &&
      !(event.altKey || event.ctrlKey || event.metaKey || event.target.matches(TEXT_BOXES));
    document.addEventListener("keydown", (event) => {
      if (event.key === "Escape") event.target.blur();
      if (!isOurs(event)) return;
      event.preventDefault();
      if (session.world) keys[event.key]();
    });
    document.addEventListener("keyup", (event) => isOurs(event) && event.preventDefault());
  }

  render() {
    const { frameLog, index, world, isPlaying, speed, live, canAsk } = this.#session;
    Object.assign(byId("seek"), { max: frameLog.last, value: index });
    fill(byId("clock"), clock(world.loop), h("span.faint", ` / ${clock(frameLog.loops.at(-1))}`));
    fill(byId("play"), isPlaying ? "Pause" : "Play");
    if (byId("speed").value !== `${speed}`) byId("speed").value = speed;
    for (const id of ["play", "step", "speed"]) byId(id).disabled = canAsk && !live.pausable;
    fill(
      byId("marks"),
      this.#kinds.map((kind) => this.#marks(kind)),
    );
    fill(
      byId("jumps"),
      this.#kinds.map((kind) => this.#jumps(kind)),
    );
  }

  #marks(kind) {
    const { frameLog } = this.#session;
    const slotOf = ({ frame }) => Math.round((SLOTS * frame) / (frameLog.last || 1));
    return Array.from(Map.groupBy(kind.entries, slotOf), ([slot, [entry, ...others]]) => {
      const [name, time] = [frameLog.nameOf(entry.id, entry.frame), frameLog.loops[entry.frame]];
      const more = others.length ? `, and ${others.length} more` : "";
      return h(`button.${kind.colour}`, {
        title: `The ${kind.name} of ${name} at ${clock(time)}${more}`,
        onclick: () => this.#jump(kind, entry),
        tabIndex: -1,
        style: `left: ${(100 * slot) / SLOTS}%`,
      });
    });
  }

  #jumps(kind) {
    const button = (word, sign, by) =>
      h(
        "button",
        {
          ariaLabel: `${word} ${kind.name}`,
          disabled: !this.#neighbour(kind, by),
          onclick: () => this.#jump(kind, this.#neighbour(kind, by)),
        },
        sign,
      );
    const [count, place] = [kind.entries.length, this.#place(kind)];
    const text = `${place < 0 ? "" : `${place + 1} of `}${counted(count, kind.name)}`;
    return [
      button("Previous", "‹", -1),
      h(`span.number.${count ? kind.colour : "faint"}`, text),
      button("Next", "›", 1),
    ];
  }

  /** Of the entry that was jumped to, while the page is still at its frame. */
  #place({ entries, visited }) {
    return visited?.frame === this.#session.index ? entries.indexOf(visited) : -1;
  }

  /** Several may share a frame, and those of the present one are still to come. */
  #neighbour(kind, by) {
    const [{ entries }, { index }, place] = [kind, this.#session, this.#place(kind)];
    if (place >= 0) return entries[place + by];
    if (by > 0) return entries.find(({ frame }) => frame >= index);
    return entries.findLast(({ frame }) => frame < index);
  }

  #jump(kind, entry) {
    if (!entry) return; // a click may come before the button is disabled
    kind.visited = entry;
    this.#session.seek(entry.frame);
    this.#session.select(entry.id);
    kind.then?.();
  }
}
