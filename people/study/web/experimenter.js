// The experimenter's page: a form for the next participant, and how far each session has come.

import { byId, fill, h } from "./dom.js";
import { DOUBLE_CLICK_MS, handAtRest } from "./stale_presses.js";

const POLL_MS = 1000;
const WHO = { participant: "Participant", player: "Second player" };
const STATUS = { planned: "to come", played: "in the survey" };
const CONSENT = { agreed: "good", declined: "bad" };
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
  byId("enrol").disabled = true;
  const read = (names) => Object.fromEntries(Object.keys(names).map((name) => [name, field(name).value]));
  try {
    await call("sessions", { method: "POST", body: JSON.stringify({ ...read(design), terms: read(terms) }) });
    fill(byId("objection"));
  } catch (error) {
    fill(byId("objection"), error.message);
  }
  refresh();
  await handAtRest(DOUBLE_CLICK_MS); // the server answers sooner than the second click comes
  byId("enrol").disabled = false;
};

async function change(question, method, path) {
  if (!confirm(question)) return;
  await call(path, { method }).catch((error) => alert(`That was not done. ${error.message}`));
  refresh();
}

function card({ name, links, present, consent, is_over, awaits_player, problem, rounds }) {
  const [{ scenario, minutes, role }] = rounds;
  const stop = () => change(`Cancel the remaining rounds of ${name}, and show the debrief? The data is kept.`, "POST", `sessions/${name}/stop`);
  const erase = () => change(`Erase all the data of ${name}, and end both links? This cannot be undone.`, "DELETE", `sessions/${name}`);
  const person = (who) => {
    const address = `${location.origin}/${links[who]}/`;
    return h(
      ".row",
      h("span.who", h(present[who] ? "span.good" : "span.faint", { title: present[who] ? "Here" : "Not here" }, present[who] ? "● " : "○ "), WHO[who]),
      links[who]
        ? [
            h(`span.consent.${CONSENT[consent[who]] ?? "faint"}`, consent[who] ?? "no consent"),
            h(`code.link.grow.${who}`, address),
            h("button", { onclick: () => navigator.clipboard.writeText(address) }, "Copy"),
          ]
        : h("span.bad", "has withdrawn"),
    );
  };
  // That the second player missed a round tells who played it.
  const round = ({ number, status, unseen, bot, missed_by }) => {
    const secrets = [unseen === "bot" ? bot : "person", missed_by && `missed by the ${WHO[missed_by].toLowerCase()}`];
    const words = [`${number} ${STATUS[status] ?? status}`, ...(byId("reveal").checked ? secrets : [])];
    return h(`span.round.${status}`, words.filter(Boolean).join(" · "));
  };
  return h(
    "article.panel",
    h(
      ".row",
      h("h2", name),
      h("span.faint.grow", `${scenario || "A whole game"}, ${minutes} min, unseen ${role}`),
      h("button", { onclick: stop, disabled: is_over }, "Stop"),
      h("button", { onclick: erase }, "Erase"),
    ),
    Object.keys(WHO).map(person),
    h(".row.rounds", rounds.map(round)),
    awaits_player && h("p.warning", "The participant is waiting for the second player to connect and press Ready."),
    problem && h("p.bad", problem),
  );
}

async function refresh() {
  try {
    const [sessions, erasures] = await Promise.all([call("sessions"), call("erasures")]);
    fill(byId("erasures"), erasures.length > 0 && `Erasures: ${erasures.length}, the latest on ${erasures.at(-1).day}. Replace any download or backup from that day or before.`);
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
