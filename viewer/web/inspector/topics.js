// The tabs under an agent's rules: its facts and its logs, each with a filter.

import { byId, fill, h } from "../dom.js";
import { between } from "../game/frame_log.js";
import { listOf } from "../lists.js";
import { clock } from "../game/world.js";

const MOST_FACTS = 300,
  MOST_ENTRIES = 60; // to show at first
const COLOURS = { error: ".bad", refusal: ".warning", action: ".good", print: "" };
const TEAM = 0; // the id of what belongs to no agent

export class Topics {
  #session;
  #topic = "Beliefs";
  #filters = new Map(); // by topic
  #shown = "";

  constructor(session) {
    this.#session = session;
    byId("filter").oninput = ({ target }) => {
      this.#filters.set(this.#topic, target.value);
      this.render();
    };
  }

  show(topic) {
    this.#topic = topic;
    this.render();
  }

  render() {
    const { frameLog, selected: id, index } = this.#session;
    const topics = this.#topics();
    const names = Object.keys(topics);
    byId("topics").hidden = byId("filter").hidden = !names.length;
    if (!names.length) return fill(byId("topic"));
    if (!topics[this.#topic]) this.#topic = names.at(-1);
    const hasErred = frameLog.errors.some((error) => error.id === id && error.frame <= index);
    const tab = (topic) =>
      h(
        topic === "Errors" && hasErred ? "button.bad" : "button",
        { role: "tab", ariaSelected: topic === this.#topic, onclick: () => this.show(topic) },
        topic,
      );
    fill(byId("topics"), names.map(tab));
    const filter = this.#filters.get(this.#topic) ?? "";
    if (byId("filter").value !== filter) byId("filter").value = filter;
    byId("filter").placeholder = `Filter the ${this.#topic.toLowerCase()}`;
    fill(byId("topic"), topics[this.#topic]());
    const shown = JSON.stringify([id, this.#topic, filter]);
    if (shown !== this.#shown) [this.#shown, byId("topic").scrollTop] = [shown, 0];
  }

  #topics() {
    const { world, frameLog, selected: id } = this.#session;
    const base = (name) => world.minds.get(id)?.bases.get(name)?.all ?? [];
    const events = (...kinds) =>
      this.#log(frameLog.events, (event) => event.id === id && kinds.includes(event.kind));
    const reports = { Prints: () => events("print"), Errors: () => events("error") };
    if (id === TEAM) return frameLog.hasTeamReports ? reports : {};
    if (!frameLog.names.has(id)) return {};
    return {
      Beliefs: () => this.#facts([byName(base("beliefs"))]),
      Goals: () => this.#facts([base("goals")]),
      Percepts: () => this.#facts([byName(base("percepts")), ...this.#globalPercepts(base)]),
      Messages: () => this.#messages(base("channels")),
      Actions: () => events("action", "refusal"),
      ...reports,
    };
  }

  /** A host whose agents see them in a form of their own gives them as the team's mind. */
  #globalPercepts(base) {
    const { world, selected: id } = this.#session;
    const converted = world.minds.get(TEAM)?.bases;
    const names = converted ? base("subscriptions") : (world.entities.get(id)?.subscriptions ?? []);
    return names.map((name) => (converted ?? world.facts).get(name)?.all ?? []);
  }

  /** What is sent to a group reaches those who are there in the next frame. */
  #messages(channels) {
    const { frameLog, selected: id } = this.#session;
    const groups = new Set(["all", ...channels]);
    const hears = ({ to, frame }) => {
      const kinds = frameLog.kindsAt(id, Math.min(frame + 1, frameLog.last));
      return kinds && (groups.has(to) || kinds.includes(to));
    };
    return this.#log(frameLog.messages, (m) => m.id === id || m.to === id || hears(m));
  }

  /** Each word of the filter must be in the text. Letter case and spaces do not matter. */
  #filtered(items, textOf) {
    const words = (this.#filters.get(this.#topic) ?? "").toLowerCase().match(/\S+/g);
    const matches = (text) => words.every((word) => text.includes(word));
    return words ? items.filter((i) => matches(textOf(i).toLowerCase().replaceAll(" ", ""))) : items;
  }

  #facts(groups) {
    const lists = groups.map((texts) => this.#filtered(texts, (text) => text));
    const list = (texts, number) =>
      listOf(`${this.#topic} ${number}`, texts, MOST_FACTS, (text) => h("pre.fact", text));
    const count = groups.reduce((sum, texts) => sum + texts.length, 0);
    return lists.some((texts) => texts.length) ? lists.map(list) : nothing(count, "None.");
  }

  #log(entries, isWanted) {
    const session = this.#session;
    const all = between(entries, 0, session.index).filter(isWanted).reverse();
    const found = this.#filtered(all, (entry) => `${this.#partyName(entry)}\n${entry.text}`);
    const row = (entry) => {
      const time = h(
        "button.link.number",
        { onclick: () => session.seek(entry.frame) },
        clock(session.frameLog.loops[entry.frame]),
      );
      const said = h(`pre${COLOURS[entry.kind] ?? ""}`, entry.text.trimEnd());
      return h(".entry.row", time, h(".grow", "to" in entry && this.#party(entry), said));
    };
    if (!found.length) return nothing(all.length, "None so far.");
    return listOf(this.#topic, found, MOST_ENTRIES, row, "earlier");
  }

  #other({ id, to }) {
    return id === this.#session.selected ? ["to", to] : ["from", id];
  }

  #partyName(entry) {
    const [, other] = "to" in entry ? this.#other(entry) : ["", ""];
    return typeof other === "string" ? other : this.#session.frameLog.nameOf(other, entry.frame);
  }

  #party(entry) {
    const [word, other] = this.#other(entry);
    const name = typeof other === "string" ? other : agentLink(this.#session, other, entry.frame);
    return h("span.row", h("span.faint", word), name);
  }
}

export function agentLink(session, id, frame = session.index) {
  const onclick = () => session.select(id);
  return h("button.link", { onclick }, session.frameLog.nameOf(id, frame));
}

const nothing = (hidden, text) =>
  h("p.empty", hidden ? `The filter matches none of ${hidden}.` : text);

/** The facts of one predicate keep their order. */
function byName(texts) {
  const groups = [...Map.groupBy(texts, (text) => text.split("(", 1)[0])];
  return groups.sort(([one], [other]) => one.localeCompare(other)).flatMap(([, group]) => group);
}
