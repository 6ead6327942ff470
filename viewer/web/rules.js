// An agent's rules in their source: why one fired, and why another did not.

import { h } from "./dom.js";
import { clock } from "./world.js";

const MOST_FIRINGS = 5; // to show for one rule
const TOKENS = /(%.*)|('(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|\b[a-z]\w*)|(\b[A-Z_]\w*)/g;

export const placeOf = (rule) => (rule ? `${rule.file}:${rule.line}` : "");

/** `asked` has the rule that was asked about, and the Insight. `whyNot` is called with a rule. */
export function ruleCards(program, mind, asked, whyNot) {
  return program.rules.map((rule) => {
    const firings = mind.fired.filter(([id]) => id === rule.id);
    const acts = firings.some(([, , action, skipped]) => action && !skipped);
    const skipped = !acts && firings.some(([, , , reason]) => reason);
    const state = acts ? "acts" : skipped ? "skipped" : firings.length ? "fired" : "idle";
    const insight = asked?.rule === rule.id ? asked.insight : null;
    const actedBefore = !acts && mind.acted?.firing[0] === rule.id;
    return h(
      `.rule.${state}`,
      { id: `rule-${rule.id}` },
      h(
        ".row",
        h("span.faint.grow", placeOf(rule)),
        state === "acts" || state === "fired"
          ? h(`span.${acts ? "good" : "accent"}`, "fired")
          : h("button.link", { onclick: () => whyNot(rule) }, "Why not?"),
      ),
      source(program, rule, insight?.line),
      firings.slice(0, MOST_FIRINGS).map((firing) => verdict(firing, "Does")),
      firings.length > MOST_FIRINGS &&
        h(".verdict.faint", `and ${firings.length - MOST_FIRINGS} more`),
      actedBefore && verdict(mind.acted.firing, `At ${clock(mind.acted.loop)} did`),
      insight && h(".verdict.faint", `Asked at ${clock(asked.loop)}`),
      insight?.lines.map((line) => h(`.verdict.why-not.${insight.goal ? "bad" : "warning"}`, line)),
    );
  });
}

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
