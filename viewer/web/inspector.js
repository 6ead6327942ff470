// The panel that shows one unit or manager, and its agent's mind.

import { byId, fill, h } from "./dom.js";
import { placeOf, ruleCards } from "./rules.js";
import { before } from "./frame_log.js";
import { clock } from "./world.js";

const MOST_FACTS = 300,
  MOST_ENTRIES = 60; // to show in a list
const ANSWER_FRAMES = 60; // for which one stays, so that it can be read in real time too
const COLOURS = { error: ".bad", refusal: ".warning", action: ".good", print: "" };

export class Inspector {
  #session;
  #topic = "Beliefs";
  #asked = null; // the last why-not
  #shown = 0;

  constructor(session) {
    this.#session = session;
    byId("agents").onchange = ({ target }) => session.select(Number(target.value));
    byId("ask").onsubmit = (event) => {
      event.preventDefault();
      this.#query(byId("query").value.trim());
    };
  }

  showTopic(topic) {
    this.#topic = topic;
    this.render();
  }

  render() {
    const { world, frameLog, selected: id, index, canAsk } = this.#session;
    const [entity, mind] = [world.entities.get(id), world.minds.get(id)];
    const program = frameLog.programs.get(mind?.program);
    const age = this.#asked?.id === id ? index - this.#asked.index : -1;
    const asked = age >= 0 && age < ANSWER_FRAMES ? this.#asked : null;
    this.#renderChoices();
    fill(byId("subject"), this.#subject(entity, world.units.get(id), mind));
    fill(byId("rules"), program && ruleCards(program, mind, asked, (rule) => this.#whyNot(rule)));
    const hasTopics = frameLog.names.has(id);
    byId("topics").hidden = byId("ask").hidden = !hasTopics;
    if (hasTopics) this.#renderTopics(entity, mind);
    else fill(byId("topic"));
    byId("query").placeholder = canAsk
      ? "A read-only query in this agent"
      : "Queries need a live game";
    if (this.#shown !== id) {
      this.#shown = id;
      fill(byId("answer"));
      const own = program?.rules.find((rule) => !rule.file.startsWith("library/"));
      this.#scrollTo(mind?.acted?.firing[0] ?? own?.id);
    }
  }

  #renderChoices() {
    const session = this.#session;
    const entities = [...session.world.entities.values()];
    const button = ({ id, name }) =>
      h(
        "button",
        { ariaPressed: id === session.selected, onclick: () => session.select(id) },
        name,
      );
    fill(byId("managers"), entities.filter(({ id }) => !session.world.units.has(id)).map(button));
    const agents = byId("agents");
    if (agents === document.activeElement && session.isPlaying) return; // it may be open
    fill(
      agents,
      h("option", { value: 0 }, "Agents…"),
      entities.map(({ id, name }) => h("option", { value: id }, name)),
    );
    agents.value = session.world.entities.has(session.selected) ? session.selected : 0;
  }

  #subject(entity, unit, mind) {
    const { frameLog, selected: id } = this.#session;
    if (!id) return h("p.empty", "Click a unit on the map, or a manager above, to see its mind.");
    const name = entity || !unit ? frameLog.nameOf(id) : `${unit.type} ${id}`;
    const state = unit ? describe(unit) : entity ? "manager" : "not in the game at this time";
    const heading = h(".row", h("h2", name), h("p.faint.grow", { title: state }, state));
    if (!mind)
      return [heading, unit?.side === "self" && h("p.empty", "No agent is traced for it.")];
    if (!mind.acted) return [heading, h("p.faint", "No rule has given it an action yet.")];
    const [rule, , action] = mind.acted.firing;
    const isNow = mind.fired.includes(mind.acted.firing);
    return [
      heading,
      h(
        ".row",
        h("p", isNow ? "Does " : `At ${clock(mind.acted.loop)} did `, h("code.good", action)),
        h("button.link", { onclick: () => this.#scrollTo(rule) }, placeOf(frameLog.rules.get(rule))),
      ),
    ];
  }

  #renderTopics(entity, mind) {
    const { world, frameLog, selected: id } = this.#session;
    const base = (name) => mind?.bases.get(name)?.all ?? [];
    const globals = (entity?.subscriptions ?? []).map((name) => world.facts.get(name));
    const addresses = new Set([id, "all", ...(entity?.kinds ?? []), ...base("channels")]);
    const events = (...kinds) =>
      this.#recent(frameLog.events, (e) => e.id === id && kinds.includes(e.kind));
    const topics = {
      Beliefs: () => facts(byName(base("beliefs"))),
      Goals: () => facts(base("goals")),
      Percepts: () =>
        [byName(base("percepts")), ...globals.map((list) => list?.all ?? [])]
          .filter((each) => each.length)
          .map(facts),
      Messages: () => this.#recent(frameLog.messages, (m) => m.id === id || addresses.has(m.to)),
      Actions: () => events("action", "refusal"),
      Prints: () => events("print"),
      Errors: () => events("error"),
    };
    const hasErred = frameLog.errors.some(
      (error) => error.id === id && error.frame <= this.#session.index,
    );
    const tab = (topic) =>
      h(
        topic === "Errors" && hasErred ? "button.bad" : "button",
        { role: "tab", ariaSelected: topic === this.#topic, onclick: () => this.showTopic(topic) },
        topic,
      );
    fill(byId("topics"), Object.keys(topics).map(tab));
    fill(byId("topic"), topics[this.#topic]());
  }

  #recent(entries, isWanted) {
    const session = this.#session;
    const rows = [];
    for (const entry of before(entries, session.index)) {
      if (!isWanted(entry)) continue;
      const time = h(
        "button.link.number",
        { onclick: () => session.seek(entry.frame) },
        clock(session.frameLog.loops[entry.frame]),
      );
      const said = h(`pre${COLOURS[entry.kind] ?? ""}`, entry.text.trimEnd());
      rows.push(h(".entry.row", time, h(".grow", "to" in entry && this.#party(entry), said)));
      if (rows.length === MOST_ENTRIES) break;
    }
    return rows.length ? rows : h("p.empty", "None so far.");
  }

  #party({ id, to }) {
    const session = this.#session;
    const [word, other] = id === session.selected ? ["to", to] : ["from", id];
    const name = typeof other === "string" ? other : agentLink(session, other);
    return h("span.row", h("span.faint", word), name);
  }

  #scrollTo(rule) {
    byId("rules").scrollTop = byId(`rule-${rule}`)?.offsetTop ?? 0;
  }

  async #insight(question) {
    const { canAsk, live, world } = this.#session;
    if (canAsk) return this.#session.ask(question);
    const back = live
      ? "Go to the end of the timeline"
      : `Play again with --resume FILE --at ${clock(world.loop)} --watch`;
    return { lines: [`Only an agent that is running can answer. ${back}.`], failed: true };
  }

  async #whyNot(rule) {
    const id = this.#session.selected;
    const insight = await this.#insight({ why_not: rule.id });
    const { index, world } = this.#session;
    this.#asked = { id, index, loop: world.loop, rule: rule.id, insight };
    this.render();
    byId(`rule-${rule.id}`)?.lastChild.scrollIntoView({ block: "nearest" });
  }

  async #query(query) {
    if (!query) return fill(byId("answer"));
    const { lines, failed } = await this.#insight({ query });
    const asked = `${clock(this.#session.world.loop)} ?- ${query}`;
    fill(byId("answer"), h("pre.faint", asked), h(failed ? "pre.bad" : "pre", lines.join("\n")));
  }
}

export function agentLink(session, id) {
  return h("button.link", { onclick: () => session.select(id) }, session.frameLog.nameOf(id));
}

function facts(texts) {
  if (!texts.length) return h("p.empty", "None.");
  const more = texts.length - MOST_FACTS;
  return [
    texts.slice(0, MOST_FACTS).map((text) => h("pre.fact", text)),
    more > 0 && h("p.faint", `and ${more} more`),
  ];
}

/** The facts of one predicate keep their order. */
function byName(texts) {
  const groups = [...Map.groupBy(texts, (text) => text.split("(", 1)[0])];
  return groups.sort(([one], [other]) => one.localeCompare(other)).flatMap(([, group]) => group);
}

function describe(unit) {
  const parts = [
    unit.side !== "self" && unit.side,
    unit.health_max > 0 && `${unit.health}/${unit.health_max} health`,
    unit.shield > 0 && `${unit.shield} shield`,
    unit.energy > 0 && `${unit.energy} energy`,
    unit.contents > 0 && `${unit.contents} left`,
    unit.progress < 1 && `${Math.round(100 * unit.progress)}% built`,
    unit.side === "self" && `${unit.order || "idle"} ${unit.queue.join(", ")}`.trim(),
    `at ${Math.floor(unit.x)}, ${Math.floor(unit.y)}`,
  ];
  return parts.filter(Boolean).join(" · ");
}
