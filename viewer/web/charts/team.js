// The team as a whole: plots, messages, auctions, the blackboard and work.

import { byId, fill, h, svg } from "../dom.js";
import { firstOf, listOf, tally } from "../lists.js";
import { plot } from "./plot.js";
import { placeOf } from "../inspector/rules.js";
import { agentLink } from "../inspector/topics.js";
import { meanWork, workText } from "../game/work.js";
import { clock } from "../game/world.js";

const PLOTS = {
  "Income a minute": [
    ["mineral_income", "minerals", "minerals"],
    ["gas_income", "gas", "gas"],
  ],
  Supply: [
    ["supply", "used", "accent"],
    ["supply_cap", "limit", "faint"],
  ],
  Army: [
    ["army", "army supply", "bad"],
    ["workers", "workers", "accent"],
  ],
};
const SECONDS = 30; // of messages and auctions
const SAMPLED = "This recording counts only one frame a second, the one in which every/1 holds.";
const MOST_ROWS = 30,
  MOST_BIDS = 8,
  MOST_PARTIES = 10,
  MOST_POSTS = 200;

export function renderTeam(session) {
  const { frameLog, index, world } = session;
  const lately = (entries) => frameLog.lately(entries, index, SECONDS);
  fill(
    byId("plots"),
    Object.entries(PLOTS).map(([title, lines]) => plot(session, title, lines)),
  );
  fill(byId("flows"), flows(frameLog, lately(frameLog.messages)) ?? h("p.empty", "No messages."));
  const rounds = roundsIn(lately(frameLog.auctions)).reverse();
  fill(
    byId("auctions"),
    listOf("auctions", rounds, MOST_ROWS, (round) => auction(session, round), "earlier"),
    !rounds.length && h("p.empty", "None."),
  );
  fill(byId("board"), board(world.board));
  const work = meanWork(session);
  fill(
    byId("work"),
    work.isSampled && h("p.warning", SAMPLED),
    ranking("By agent", work.agents, (id) => agentLink(session, id)),
    ranking("By rule", work.rules, (id) => placeOf(frameLog.rules.get(id))),
  );
}

/** Senders on the left and receivers on the right, by type, or by the address that was used. */
function flows(frameLog, messages) {
  const partyOf = (who, frame) => (typeof who === "string" ? who : frameLog.typeOf(who, frame));
  const all = messages.map(({ id, to, frame }) => [partyOf(id, frame), partyOf(to, frame)]);
  const [froms, tos] = [0, 1].map((side) => withOthers(all.map((pair) => pair[side])));
  const pairs = froms.map((from, number) => [from, tos[number]]);
  if (!pairs.length) return null;
  const [width, height, margin] = [420, 220, 130];
  const [senders, receivers] = [0, 1].map((side) => {
    const shown = [...tally(pairs.map((pair) => [pair[side], 1]))].sort();
    return new Map(
      shown.map(([name, count], row) => [
        name,
        { count, y: (height * (row + 0.5)) / shown.length },
      ]),
    );
  });
  const curves = [...tally(pairs.map((pair) => [JSON.stringify(pair), 1]))].map(([pair, count]) => {
    const [from, to] = JSON.parse(pair);
    const [left, right] = [senders.get(from)?.y, receivers.get(to)?.y];
    const d = `M${margin},${left} C${width / 2},${left} ${width / 2},${right} ${width - margin},${right}`;
    const thickness = 1 + Math.log2(count) * 0.8;
    const title = svg("title", {}, `${from} to ${to}: ${count}`);
    return svg("path", { d, "stroke-width": thickness }, title);
  });
  const labels = (parties, x, anchor) =>
    [...parties].map(([name, { count, y }]) =>
      svg(
        "text",
        { x, y, "text-anchor": anchor },
        `${name} `,
        svg("tspan", { class: "count" }, count),
      ),
    );
  const viewBox = `-15 0 ${width + 30} ${height}`;
  return svg(
    "svg",
    { viewBox },
    curves,
    labels(senders, margin - 6, "end"),
    labels(receivers, width - margin + 6, "start"),
  );
}

/** The same names, but that all beyond the most frequent go by one. */
function withOthers(names) {
  const busiest = [...tally(names.map((name) => [name, 1]))].sort((a, b) => b[1] - a[1]);
  if (busiest.length <= MOST_PARTIES) return names;
  const kept = new Set(busiest.slice(0, MOST_PARTIES - 1).map(([name]) => name));
  return names.map((name) => (kept.has(name) ? name : `${busiest.length - kept.size} others`));
}

/** The rounds of bidding that were called in this news, oldest first. */
function roundsIn(allNews) {
  const rounds = new Map();
  for (const { frame, round, bidder, value, ...news } of allNews) {
    if ("task" in news) rounds.set(round, { round, frame, bids: new Map() });
    if (!rounds.has(round)) continue;
    if (bidder) rounds.get(round).bids.set(bidder, Number(value));
    else Object.assign(rounds.get(round), news);
  }
  return [...rounds.values()];
}

function auction(session, { round, frame, auctioneer, task, bids, winner, outcome }) {
  const ranked = [...bids].sort((a, b) => b[1] - a[1] || a[0] - b[0]);
  const bid = ([id, value]) =>
    h(
      id === winner ? "span.won" : "span",
      agentLink(session, id, frame),
      ` ${Number(value.toFixed(2))}`,
    );
  return h(
    ".auction",
    h(
      ".row",
      h("span.faint.number", clock(session.frameLog.loops[frame])),
      agentLink(session, auctioneer, frame),
      h("code.grow", task),
      h(outcome === "failed" ? "span.bad" : "span.faint", outcome || (bids.size ? "" : "no bids")),
    ),
    h(".bids", listOf(`bids ${round}`, ranked, MOST_BIDS, bid)),
  );
}

function board(entries) {
  if (!entries.size) return h("p.empty", "Nothing is posted.");
  const row = ([key, value]) =>
    h("tr", h("td", h("code.variable", key)), h("td", h("code", value)));
  const [shown, more] = firstOf("board", [...entries].sort(), MOST_POSTS);
  return [h("table", shown.map(row)), more];
}

function ranking(title, means, label) {
  const ranked = [...means].sort((a, b) => b[1] - a[1]);
  const [shown, more] = firstOf(title, ranked, MOST_ROWS);
  const row = ([id, mean]) => h("tr", h("td", label(id)), h("td.number", workText(mean)));
  return h("", h("table", h("tr", h("td.faint", title), h("td")), shown.map(row)), more);
}
