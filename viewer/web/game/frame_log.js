// All the frames of a game so far: the world at any of them, and what happened along the way.

import { Hindsight } from "./hindsight.js";
import { LOOPS_PER_SECOND, World } from "./world.js";

const KEY_EVERY = 48; // frames from one kept world to the next

export class FrameLog {
  title = "";
  verdict = ""; // who won, if the page's maker knows better than the frames
  loops = []; // of each frame
  programs = new Map();
  rules = new Map();
  names = new Map(); // of every entity there has been: its name, type and kinds from each change on
  hasTeamReports = false; // prints or errors that are no agent's
  cheats = new Set();
  // In order of time. Each entry has the index of its `frame`.
  messages = [];
  auctions = []; // news of their rounds, as managers/auction_tracker.py gives it
  events = [];
  deaths = [];
  errors = [];
  figures = [];
  work = [];
  hindsight = new Hindsight();
  postMortem = null; // once the game is over

  #lines = []; // as text, which takes far less memory than parsed frames
  #keys = [];
  #head = new World();
  #cursor = { index: -Infinity, world: null };
  #seenErrors = new Set();
  #ends = new Map(); // the frame in which each entity was deleted

  get last() {
    return this.#lines.length - 1;
  }

  get outcome() {
    return this.#head.outcome;
  }

  add(line, frame) {
    this.#lines.push(line);
    this.loops.push(frame.loop);
    this.#head.apply(frame);
    if (this.last % KEY_EVERY === 0) this.#keys.push(this.#head.copy());
    this.#index(frame, this.last);
  }

  /** The world that it returns holds until the next call. */
  at(index) {
    const cursor = this.#cursor;
    const key = Math.floor(index / KEY_EVERY);
    if (index === this.last) Object.assign(cursor, { index, world: this.#head.copy() });
    else if (cursor.index > index || cursor.index < key * KEY_EVERY) {
      Object.assign(cursor, { index: key * KEY_EVERY, world: this.#keys[key].copy() });
    }
    while (cursor.index < index) cursor.world.apply(JSON.parse(this.#lines[++cursor.index]));
    return cursor.world;
  }

  /** A unit's name changes when it morphs. Before its birth it has its first. */
  nameOf(id, frame = this.last) {
    return this.#naming(id, frame)?.name ?? (id ? `${id}` : "team");
  }

  typeOf(id, frame) {
    return this.#naming(id, frame)?.type ?? `${id}`;
  }

  /** Null while there is no such entity. */
  kindsAt(id, frame) {
    const naming = this.#naming(id, frame);
    const isThere = naming?.frame <= frame && !(this.#ends.get(id) <= frame);
    return isThere ? naming.kinds : null;
  }

  #naming(id, frame) {
    const namings = this.names.get(id);
    return namings?.findLast((naming) => naming.frame <= frame) ?? namings?.[0];
  }

  /** The entries of some seconds, up to a frame. */
  lately(entries, frame, seconds) {
    const since = this.loops[frame] - seconds * LOOPS_PER_SECOND;
    const first = this.loops.findIndex((loop) => loop > since);
    return between(entries, first, frame);
  }

  #index(changes, frame) {
    const { entities = [], programs = [], messages = [], reports = [], refusals = [] } = changes;
    for (const [id, name, type, kinds] of entities) {
      this.names.set(id, [...(this.names.get(id) ?? []), { frame, name, type, kinds }]);
      this.#ends.delete(id);
    }
    for (const id of changes.deleted ?? []) this.#ends.set(id, frame);
    for (const program of programs) {
      this.programs.set(program.name, program);
      for (const rule of program.rules) this.rules.set(rule.id, rule);
    }
    for (const [id, to, text] of messages) this.messages.push({ frame, id, to, text });
    for (const news of changes.auctions ?? []) this.auctions.push({ frame, ...news });
    for (const [id, text] of changes.acts ?? [])
      this.events.push({ frame, id, kind: "action", text });
    for (const [id, action, reason] of refusals) {
      this.events.push({ frame, id, kind: "refusal", text: `${action} was refused: ${reason}` });
    }
    for (const [id, kind, text] of reports) {
      this.events.push({ frame, id, kind, text });
      this.hasTeamReports ||= !id;
      const error = `${id} ${text}`;
      if (kind === "error" && text && !this.#seenErrors.has(error)) {
        this.#seenErrors.add(error);
        this.errors.push({ frame, id });
      }
    }
    // A unit is last to be seen in the frame before its death.
    for (const id of changes.died ?? []) this.deaths.push({ frame: Math.max(0, frame - 1), id });
    for (const cheat of changes.cheats ?? []) this.cheats.add(cheat);
    if (changes.work) this.work.push({ frame, ...changes.work });
    if (changes.post_mortem) this.postMortem = changes.post_mortem;
    if (frame % 6 === 0 || changes.outcome) this.figures.push({ frame, ...this.#head.figures });
  }
}

/** The entries up to a frame, newest first. */
export function* before(entries, frame) {
  let [low, high] = [0, entries.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (entries[middle].frame <= frame) low = middle + 1;
    else high = middle;
  }
  while (low--) yield entries[low];
}

/** The entries of the frames from `first` to `last`, oldest first. */
export function between(entries, first, last) {
  const found = [];
  for (const entry of before(entries, last)) {
    if (entry.frame < first) break;
    found.push(entry);
  }
  return found.reverse();
}

/** The lines of an exported page's own frames, or else of the server's. */
export async function* lines() {
  const embedded = document.getElementById("frames");
  const bytes = embedded ? unpacked(embedded.textContent) : (await fetch("frames")).body;
  const reader = bytes.pipeThrough(new TextDecoderStream()).getReader();
  let [rest, rested] = ["", performance.now()];
  for (let chunk; !(chunk = await reader.read()).done;) {
    const whole = chunk.value.split("\n");
    whole[0] = rest + whole[0];
    rest = whole.pop();
    for (const line of whole) {
      yield line;
      if (performance.now() - rested < 50) continue;
      await breathe(); // so that a long game can be looked at while it loads
      rested = performance.now();
    }
  }
}

/** Not a timer, which a hidden tab would hold back. */
function breathe() {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve));
}

function unpacked(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length).map((_, index) => text.charCodeAt(index));
  return new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
}
