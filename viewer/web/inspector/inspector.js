// The panel that shows one unit or manager, and its agent's mind.

import { byId, fill, h } from "../dom.js";
import { RuleCards, placeOf } from "./rules.js";
import { Topics } from "./topics.js";
import { meanWork, workText } from "../game/work.js";
import { clock, exactClock } from "../game/world.js";

const ANSWER_FRAMES = 60; // for which one stays, so that it can be read in real time too

export class Inspector {
  #session;
  #topics;
  #cards = new RuleCards({ whyNot: (rule) => this.#whyNot(rule), onFold: () => this.render() });
  #asked = null; // the last why-not
  #shown = 0;

  constructor(session) {
    this.#session = session;
    this.#topics = new Topics(session);
    byId("agents").onchange = ({ target }) => session.select(Number(target.value));
    byId("ask").onsubmit = (event) => {
      event.preventDefault();
      this.#query(byId("query").value.trim());
    };
  }

  showError() {
    this.#shown = null; // so that its rule comes into view
    this.#topics.show("Errors");
    this.render();
  }

  render() {
    const { world, frameLog, selected: id, index, canAsk } = this.#session;
    const [entity, mind] = [world.entities.get(id), id ? world.minds.get(id) : null];
    const program = frameLog.programs.get(mind?.program);
    const age = this.#asked?.id === id ? index - this.#asked.index : -1;
    const asked = age >= 0 && age < ANSWER_FRAMES ? this.#asked : null;
    this.#renderChoices();
    const work = meanWork(this.#session);
    fill(byId("subject"), this.#subject(entity, world.units.get(id), mind, work.agents.get(id)));
    fill(byId("rules"), program && this.#cards.of(program, mind, asked, work.rules));
    this.#topics.render();
    byId("ask").hidden = !frameLog.names.has(id);
    byId("query").placeholder = canAsk
      ? "A read-only query in this agent"
      : "Queries need a live game";
    if (this.#shown !== id) {
      this.#shown = id;
      fill(byId("answer"));
      this.#scrollTo(mind?.error?.[0] ?? mind?.acted?.firing[0]);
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

  #subject(entity, unit, mind, work) {
    const { frameLog, selected: id, index } = this.#session;
    if (!id) return h("p.empty", "Click a unit on the map, or a manager above, to see its mind.");
    const number = unit?.isUnseen ? "" : id;
    const name = entity || !unit ? frameLog.nameOf(id, index) : `${unit.type} ${number}`;
    const state = unit ? describe(unit) : entity ? "manager" : "not in the game at this time";
    const effort = mind && work >= 0 && ` · ${workText(work)} inferences a frame`;
    const heading = h(".heading", h("h2", name), h("span.faint", state, effort));
    if (!mind)
      return [heading, unit?.side === "self" && h("p.empty", "No agent is traced for it.")];
    const line = (rule, ...text) =>
      h(
        ".row",
        h("p", text),
        h("button.link", { onclick: () => this.#scrollTo(rule) }, placeOf(frameLog.rules.get(rule))),
      );
    const error = mind.error && line(mind.error[0], h("span.bad", "Its cycle ends in an error"));
    const idle = `No rule has given it an action since ${clock(mind.since)}.`;
    if (!mind.acted) return [heading, error || h("p.faint", idle)];
    const [rule, , action] = mind.acted.firing;
    const isNow = mind.fired.includes(mind.acted.firing);
    const when = isNow ? "Does " : `At ${clock(mind.acted.loop)} did `;
    return [heading, error, line(rule, when, h("code.good", action))];
  }

  #scrollTo(rule) {
    byId("rules").scrollTop = byId(`rule-${rule}`)?.offsetTop ?? 0;
  }

  async #insight(question) {
    const { canAsk, live, world } = this.#session;
    if (canAsk) return this.#session.ask(question);
    const back = live
      ? "Go to the end of the timeline"
      : `Play again with --resume FILE --at ${exactClock(world.loop)} --watch`;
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

function describe(unit) {
  const parts = [
    unit.side !== "self" && unit.side,
    unit.isUnseen && "in hindsight",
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
