// What went wrong, and when: charts while the game lasts, and its findings once it is over.

import { byId, fill, h } from "../dom.js";
import { plot } from "./plot.js";
import { clock } from "../game/world.js";

const CHARTS = [
  {
    title: "Supply",
    lines: [
      ["supply", "used", "accent"],
      ["supply_cap", "limit", "faint"],
    ],
    band: ["supply_blocked", "blocked", "bad"],
  },
  {
    title: "Unspent",
    lines: [
      ["minerals", "minerals", "minerals"],
      ["gas", "gas", "gas"],
    ],
  },
  {
    title: "Workers",
    lines: [
      ["workers", "in all", "accent"],
      ["idle_workers", "idle", "bad"],
    ],
  },
  {
    title: "Production lines",
    lines: [
      ["production", "in all", "accent"],
      ["idle_production", "idle", "bad"],
    ],
  },
  {
    title: "Army value",
    lines: [
      ["army_value", "own", "accent"],
      ["enemy_army_value", "enemy, as known", "bad"],
      ["true_army_value", "enemy, in truth", "unseen"],
    ],
  },
  {
    title: "Trades",
    lines: [
      ["killed_value", "killed", "good"],
      ["lost_value", "lost", "bad"],
    ],
  },
];

/** `showPlace` takes a cell. */
export function renderPostMortem(session, showPlace) {
  const { frameLog, world } = session;
  const { hindsight, postMortem } = frameLog;
  const truthAt = (loop) => hindsight.moments[hindsight.indexAt(loop)]?.army_value;
  const samples = frameLog.figures.map((sample) => ({
    ...sample,
    true_army_value: truthAt(frameLog.loops[sample.frame]),
  }));
  const now = { ...world.figures, true_army_value: truthAt(world.loop) };
  // An older recording has fewer figures.
  const isKnown = (line) => line && samples.at(-1)[line[0]] !== undefined;
  const chart = ({ title, lines, band }) =>
    lines.some(isKnown) &&
    plot(session, title, lines.filter(isKnown), { band: isKnown(band) && band, samples, now });
  const moment = (loop, text, then = () => {}) => {
    const onclick = () => {
      const index = frameLog.loops.findIndex((each) => each >= loop);
      session.seek(Math.max(0, index));
      then();
    };
    return h("button.link.number", { onclick }, text);
  };
  const isOver = frameLog.outcome || !(session.live || session.isLoading);
  const card = (title, rows) => h(".card", h("h3", title), h(".findings", rows));
  fill(
    byId("post-mortem-view"),
    h(".charts", CHARTS.map(chart)),
    postMortem
      ? [
          card("Fights", fights(postMortem.fights, moment, showPlace)),
          postMortem.unmet_steps?.length > 0 &&
            card("Steps that were never met", postMortem.unmet_steps.map(unmetStep)),
          card("Rules that never fired", unfired(postMortem.unfired)),
          card("Failures", failures(postMortem.failures, moment)),
        ]
      : h(
          "p.empty",
          isOver
            ? "This recording has no list of fights, unfired rules and failures."
            : "Fights, unfired rules and failures are listed when the game is over.",
        ),
  );
}

const orNone = (rows) => (rows.length ? rows : h("p.empty", "None."));
const place = ({ file, line }) => file && h("code.variable", `${file}:${line} `);

function fights(all, moment, showPlace) {
  const toll = (verb, fight, colour) => {
    const units = Object.entries(fight[`${verb}_units`]).map(([type, count]) => `${count} ${type}`);
    const names = units.length > 0 && `: ${units.join(", ")}`;
    return fight[verb] > 0 && h("", h(`span.${colour}`, `${verb} ${fight[verb]}`), names);
  };
  const row = (fight) =>
    h(
      ".entry",
      moment(fight.from, `${clock(fight.from)}–${clock(fight.to)}`, () => {
        if (fight.x !== null) showPlace(fight.x, fight.y);
      }),
      ` an army of ${fight.army} against ${fight.enemy_army}`,
      toll("lost", fight, "bad"),
      toll("killed", fight, "good"),
    );
  return orNone(all.map(row));
}

const unmetStep = ({ supply, item, reached }) =>
  h(
    ".entry",
    `step ${supply}: `,
    h("code", item),
    !reached && h("span.faint", " (supply never got there)"),
  );

function unfired(rules) {
  const row = (rule) =>
    h(
      ".entry",
      place(rule),
      h("code", rule.text),
      rule.skipped.length > 0 && h(".warning", `always skipped: ${rule.skipped.join(", ")}`),
    );
  const unused = new Set(rules.filter((rule) => !rule.had_agent).map((rule) => rule.file));
  return orNone([
    ...rules.filter((rule) => rule.had_agent).map(row),
    ...[...unused].map((file) => h(".entry", "No agent ran ", h("code.variable", file))),
  ]);
}

function failures(all, moment) {
  const row = ({ action, reason, times, first_at, ...where }) =>
    h(
      ".entry",
      place(where),
      action ? [h("code", action), " was refused"] : "an error",
      times > 1 ? ` ${times} times from ` : " at ",
      moment(first_at, clock(first_at)),
      h(".bad", reason),
    );
  return orNone(all.map(row));
}
