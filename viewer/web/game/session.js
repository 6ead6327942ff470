// Where the page is in a game, and whom it looks at. It plays the frameLog, and steers a live game.

import { FrameLog, lines } from "./frame_log.js";
import { LOOPS_PER_SECOND } from "./world.js";

const FASTEST = 64; // times real time, for a frameLog at no limit

export class Session {
  frameLog = new FrameLog();
  index = -1;
  world = null;
  selected = 0; // an id
  speed = 1;
  showsHindsight = false;
  live = null; // the status of a game that is being played
  isLoading = true;
  problem = "";
  onChange = (glideMilliseconds) => {};
  onSelect = (id, shouldCentre) => {};

  #follows = false; // a live game's newest frame
  #clock = null; // the loop and the time from which the frameLog plays, while it does

  async load() {
    try {
      for await (const line of lines()) this.#take(line, JSON.parse(line));
    } catch (error) {
      if (!this.live) this.problem = `The recording cannot be read to its end: ${error.message}`;
    }
    [this.live, this.isLoading] = [null, false];
    this.onChange();
  }

  get isPlaying() {
    return this.#clock !== null || (this.#follows && Boolean(this.live?.playing));
  }

  /** Agents can be asked only as they are now. */
  get canAsk() {
    return Boolean(this.live) && this.#follows && !this.frameLog.outcome;
  }

  select(id, shouldCentre = true) {
    this.selected = id;
    this.onSelect(id, shouldCentre);
  }

  seek(index) {
    this.pause();
    this.#go(index);
  }

  step(by) {
    if (by > 0 && this.canAsk) this.#pace({ playing: false, step: true });
    else this.seek(this.index + by);
  }

  play() {
    if (this.canAsk) return this.#pace({ playing: true });
    if (this.index === this.frameLog.last) this.#go(0);
    const clock = (this.#clock = { loop: this.world.loop, time: performance.now() });
    requestAnimationFrame(() => this.#tick(clock));
    this.onChange();
  }

  pause() {
    this.#clock = null;
    this.onChange();
    if (this.live?.playing) return this.#pace({ playing: false });
  }

  setSpeed(speed) {
    this.speed = speed;
    if (this.#clock) this.play();
    if (this.live) this.#pace({ playing: this.live.playing });
  }

  toggleHindsight() {
    this.showsHindsight = !this.showsHindsight;
    this.#go(this.index);
  }

  /** Pauses first, so that the answer is about what the page shows. */
  async ask(question) {
    await this.pause();
    const answer = await this.post("inquire", { entity: this.selected, ...question });
    return answer ?? { lines: ["The game is over."], failed: true };
  }

  /** Gives null if the game has gone meanwhile. */
  post(command, body) {
    const request = fetch(command, { method: "POST", body: JSON.stringify(body) });
    return request.then((response) => response.json()).catch(() => null);
  }

  #pace(wish) {
    if (!this.live.pausable) return;
    this.live.playing = wish.playing;
    return this.post("pace", { speed: this.speed, ...wish });
  }

  #take(line, entry) {
    if ("loop" in entry) {
      this.frameLog.add(line, entry);
      if (this.index < 0 || this.#follows) this.#go(this.frameLog.last, this.live?.playing);
      else this.onChange();
    } else if (entry.hindsight) {
      this.frameLog.hindsight.add(entry.hindsight);
    } else if (entry.live) {
      [this.live, this.speed] = [entry.live, entry.live.speed];
      this.onChange();
    } else if ("title" in entry) {
      Object.assign(this.frameLog, { title: entry.title, verdict: entry.verdict ?? "" });
    }
  }

  #tick(clock) {
    if (clock !== this.#clock) return;
    const { loops, last } = this.frameLog;
    const seconds = ((performance.now() - clock.time) / 1000) * (this.speed || FASTEST);
    let index = this.index;
    while (index < last && loops[index + 1] <= clock.loop + seconds * LOOPS_PER_SECOND) index++;
    if (index === last) this.#clock = null;
    if (index !== this.index || index === last) this.#go(index, true);
    if (this.#clock) requestAnimationFrame(() => this.#tick(clock));
    else if (this.canAsk) this.play();
  }

  #go(index, glides = false) {
    if (this.frameLog.last < 0) return;
    this.index = Math.max(0, Math.min(this.frameLog.last, index));
    this.#follows = Boolean(this.live) && this.index === this.frameLog.last;
    this.world = this.frameLog.at(this.index);
    if (this.showsHindsight) this.world = this.frameLog.hindsight.revealed(this.world);
    const loops = this.world.loop - (this.frameLog.loops[this.index - 1] ?? 0);
    this.onChange(glides && this.speed ? (1000 * loops) / LOOPS_PER_SECOND / this.speed : 0);
  }
}
