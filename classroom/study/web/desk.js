// The experimenter's page: a form for the next participant, and how far each session has come.

import { byId, fill, h } from "./dom.js";

const POLL_MS = 1000;
const WHO = { participant: "Participant", player: "Second player" };
const STATUS = { planned: "to come", played: "in the survey" };
const form = byId("design");
const field = (name) => form.elements[name];

async function call(path, options) {
  const response = await fetch(path, options);
  if (!response.ok) throw new Error(await response.text());
  return response.json();
}

const { bots, scenarios, terms, ...design } = await call("offer");
field("bot").append(...bots.map((name) => new Option(name, name)));
field("scenario").append(...Object.keys(scenarios).map((name) => new Option(name, name)));
for (const [name, value] of Object.entries({ ...terms, ...design })) field(name).value = value;

function showWhatApplies() {
  const isOpponent = field("share").value === "all";
  field("race").parentElement.hidden = !isOpponent;
  field("against").parentElement.hidden = isOpponent || Boolean(field("scenario").value);
}

form.onchange = ({ target }) => {
  if (target.name === "scenario" && target.value) field("minutes").value = Math.min(60, scenarios[target.value]);
  showWhatApplies();
};

form.onsubmit = async (event) => {
  event.preventDefault();
  const read = (names) => Object.fromEntries(Object.keys(names).map((name) => [name, field(name).value]));
  try {
    await call("sessions", { method: "POST", body: JSON.stringify({ ...read(design), terms: read(terms) }) });
    fill(byId("objection"));
  } catch (error) {
    fill(byId("objection"), error.message);
  }
  refresh();
};

function card({ name, links, present, problem, rounds }) {
  const [{ scenario, minutes, role }] = rounds;
  const erase = async () => {
    if (!confirm(`Erase all the data of ${name}, and end both links? This cannot be undone.`)) return;
    await call(`sessions/${name}`, { method: "DELETE" });
    refresh();
  };
  const link = ([who, token]) => {
    const address = `${location.origin}/${token}/`;
    return h(
      ".row",
      h("span.who", h(present[who] ? "span.good" : "span.faint", { title: present[who] ? "Here" : "Not here" }, present[who] ? "● " : "○ "), WHO[who]),
      h(`code.link.grow.${who}`, address),
      h("button", { onclick: () => navigator.clipboard.writeText(address) }, "Copy"),
    );
  };
  const round = ({ number, status, unseen, bot }) => {
    const player = byId("reveal").checked ? ` · ${unseen === "bot" ? bot : "person"}` : "";
    return h(`span.round.${status}`, `${number} ${STATUS[status] ?? status}${player}`);
  };
  return h(
    "article.panel",
    h(".row", h("h2", name), h("span.faint.grow", `${scenario || "A whole game"}, ${minutes} min, unseen ${role}`), h("button", { onclick: erase }, "Erase")),
    Object.entries(links).map(link),
    h(".row.rounds", rounds.map(round)),
    problem && h("p.bad", problem),
  );
}

async function refresh() {
  try {
    const sessions = await call("sessions");
    const answered = sessions.flatMap(({ rounds }) => rounds).filter(({ status }) => status === "answered");
    fill(byId("status"), `Participants: ${sessions.length}. Rounds answered: ${answered.length}.`);
    fill(byId("sessions"), sessions.length ? sessions.reverse().map(card) : h("p.faint", "None yet."));
  } catch {
    fill(byId("status"), h("span.bad", "The server has gone. When it starts again, open the new address that it prints."));
  }
}

byId("reveal").onchange = refresh;
showWhatApplies();
refresh();
setInterval(refresh, POLL_MS);
