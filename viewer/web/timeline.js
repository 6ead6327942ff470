// Play, step and speed, and the timeline with its errors and deaths.

import { byId, fill, h } from "./dom.js";
import { clock } from "./world.js";

const SLOTS = 200; // along the timeline, each with one mark of a kind at most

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
    document.addEventListener("keydown", (event) => {
      const isTaken = event.target.matches("input[type=text], select, button:focus-visible");
      if (!keys[event.key] || (isTaken && (event.key === " " || !event.target.matches("button"))))
        return;
      event.preventDefault();
      keys[event.key]();
    });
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
    const slots = new Map();
    for (const entry of kind.entries.toReversed())
      slots.set(Math.round((SLOTS * entry.frame) / (frameLog.last || 1)), entry);
    return Array.from(slots, ([slot, entry]) => {
      const title = `The ${kind.name} of ${frameLog.nameOf(entry.id)} at ${clock(frameLog.loops[entry.frame])}`;
      const onclick = () => this.#jump(kind, entry);
      return h(`button.${kind.colour}`, {
        title,
        onclick,
        tabIndex: -1,
        style: `left: ${(100 * slot) / SLOTS}%`,
      });
    });
  }

  #jumps(kind) {
    const { index } = this.#session;
    const button = (word, sign, entry) =>
      h(
        "button",
        {
          ariaLabel: `${word} ${kind.name}`,
          disabled: !entry,
          onclick: () => this.#jump(kind, entry),
        },
        sign,
      );
    const count = kind.entries.length;
    return [
      button(
        "Previous",
        "‹",
        kind.entries.findLast(({ frame }) => frame < index),
      ),
      h(
        `span.number.${count ? kind.colour : "faint"}`,
        `${count} ${kind.name}${count === 1 ? "" : "s"}`,
      ),
      button(
        "Next",
        "›",
        kind.entries.find(({ frame }) => frame > index),
      ),
    ];
  }

  #jump(kind, { frame, id }) {
    this.#session.seek(frame);
    this.#session.select(id);
    kind.then?.();
  }
}
