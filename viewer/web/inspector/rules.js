// An agent's rules in their source: why one fired, and why another did not.

import { h } from "../dom.js";
import { counted, listOf } from "../lists.js";
import { workText } from "../game/work.js";
import { clock } from "../game/world.js";

const MOST_FIRINGS = 5; // to show for one rule
const TOKENS = /(%.*)|('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\b[a-z]\w*)|(\b[A-Z_]\w*)/g;
const WORK = "Inferences a frame, in all agents together";

export const placeOf = (rule) => (rule ? `${rule.file}:${rule.line}` : "");
const libraryOf = (rule) => rule.file.match(/^library\((\w+)\)$/)?.[1];

export class RuleCards {
  #whyNot;
  #onFold;
  #open = new Set(); // the libraries of which all rules are shown

  /** `whyNot` is called with a rule. */
  constructor({ whyNot, onFold }) {
    [this.#whyNot, this.#onFold] = [whyNot, onFold];
  }

  /** `asked` has the rule that was asked about, and the Insight. `work` is by rule. */
  of(program, mind, asked, work) {
    const view = { program, mind, asked, work };
    return runsOf(program.rules, libraryOf).map(([library, rules]) =>
      library ? this.#library(library, rules, view) : rules.map((rule) => this.#card(rule, view)),
    );
  }

  /** Folded, it shows only the rules that explain what the agent does. */
  #library(name, rules, view) {
    const { mind, asked, work } = view;
    const isOpen = this.#open.has(name);
    const explains = (rule) =>
      ["acts", "errs"].includes(stateOf(rule, mind)) ||
      [mind.acted?.firing[0], asked?.rule].includes(rule.id);
    const onclick = () => {
      if (!this.#open.delete(name)) this.#open.add(name);
      this.#onFold();
    };
    const count = (...states) => rules.filter((r) => states.includes(stateOf(r, mind))).length;
    const [fired, skipped] = [count("acts", "fired"), count("skipped")];
    return h(
      ".library",
      h(
        "button.row",
        { ariaExpanded: isOpen, onclick },
        h("code", `library(${name})`),
        h("span.faint", counted(rules.length, "rule")),
        fired > 0 && h("span.accent", `${fired} fired`),
        skipped > 0 && h("span.warning", `${skipped} skipped`),
        h("span.grow"),
        workFigure(rules.reduce((sum, { id }) => sum + (work.get(id) ?? 0), 0)),
      ),
      rules.filter((rule) => isOpen || explains(rule)).map((rule) => this.#card(rule, view)),
    );
  }

  #card(rule, { program, mind, asked, work }) {
    const state = stateOf(rule, mind);
    const firings = mind.fired.filter(([id]) => id === rule.id);
    const insight = asked?.rule === rule.id ? asked.insight : null;
    const actedBefore = state !== "acts" && mind.acted?.firing[0] === rule.id;
    return h(
      `.rule.${state}`,
      { id: `rule-${rule.id}` },
      h(
        ".row",
        h("span.faint.grow", placeOf(rule)),
        workFigure(work.get(rule.id)),
        state === "acts" || state === "fired"
          ? h(`span.${state === "acts" ? "good" : "accent"}`, "fired")
          : h("button.link", { onclick: () => this.#whyNot(rule) }, "Why not?"),
      ),
      source(program, rule, insight?.line),
      listOf(`rule ${rule.id}`, firings, MOST_FIRINGS, (firing) => verdict(firing, "Does")),
      state === "errs" && h(".verdict.bad", `Ends the cycle: ${mind.error[1]}`),
      actedBefore && verdict(mind.acted.firing, `At ${clock(mind.acted.loop)} did`),
      insight && h(".verdict.faint", `Asked at ${clock(asked.loop)}`),
      insight?.lines.map((line) => h(`.verdict.why-not.${insight.goal ? "bad" : "warning"}`, line)),
    );
  }
}

function stateOf(rule, mind) {
  if (mind.error?.[0] === rule.id) return "errs";
  const firings = mind.fired.filter(([id]) => id === rule.id);
  if (firings.some(([, , action, skipped]) => action && !skipped)) return "acts";
  return firings.some(([, , , skipped]) => skipped) ? "skipped" : firings.length ? "fired" : "idle";
}

/** Neighbours that have the same key, as [key, items]. */
function runsOf(items, keyOf) {
  const runs = [];
  for (const item of items) {
    if (!runs.length || runs.at(-1)[0] !== keyOf(item)) runs.push([keyOf(item), []]);
    runs.at(-1)[1].push(item);
  }
  return runs;
}

const workFigure = (work) =>
  work >= 0.5 && h("span.faint.work", { title: WORK }, `team's work ${workText(work)}`);

function verdict([, bindings, action, skipped], verb) {
  const what = skipped
    ? h("span.warning", "Skips ", h("code", action), `: ${skipped}`)
    : action && h("span.good", `${verb} `, h("code", action));
  const values = bindings.map((binding) => h("code.binding", binding));
  return (what || values.length > 0) && h(".verdict", what, values);
}

const linesOf = new WeakMap();

function source(program, { file, line: first, last_line: last }, failing) {
  if (!linesOf.has(program)) {
    const files = Object.entries(program.files);
    linesOf.set(program, new Map(files.map(([name, text]) => [name, text.split(/\r?\n/)])));
  }
  const lines =
    linesOf
      .get(program)
      .get(file)
      ?.slice(first - 1, last) ?? [];
  const row = (text, index) =>
    h(first + index === failing ? ".failing" : "", { title: first + index }, coloured(text));
  return h("pre.source", lines.map(row));
}

function coloured(text) {
  const parts = [];
  let end = 0;
  for (const { 0: token, 1: comment, 3: variable, index } of text.matchAll(TOKENS)) {
    if (!comment && !variable) continue;
    parts.push(text.slice(end, index), h(comment ? "span.comment" : "span.variable", token));
    end = index + token.length;
  }
  return [...parts, text.slice(end)];
}
