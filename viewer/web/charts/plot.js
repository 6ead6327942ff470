// A chart of a game's figures over time. A click on it goes to that moment.

import { h, svg } from "../dom.js";
import { clock } from "../game/world.js";

const MOST_POINTS = 400;

/**
 * Each of `lines` is [key, label, colour], and `band` is the same for a flag, whose times are shaded.
 * `samples` have their `frame`, and `now` has the figures for the legend.
 */
export function plot(session, title, lines, options = {}) {
  const { frameLog, index, world } = session;
  const { band, samples = frameLog.figures, now = world.figures } = options;
  const every = Math.ceil(samples.length / MOST_POINTS);
  const points = samples.filter((_, n) => n % every === 0 || n === samples.length - 1);
  const top = Math.max(1, ...lines.flatMap(([key]) => points.map((point) => point[key] ?? 0)));
  const x = (frame) => ((100 * frame) / Math.max(1, frameLog.last)).toFixed(2);
  const y = (value) => (100 - (100 * value) / top).toFixed(1);
  const path = (key) =>
    points
      .filter((point) => point[key] !== undefined)
      .map((point, n) => `${n ? "" : "M"}${x(point.frame)},${y(point[key])}`)
      .join(" ");
  const shade = ([from, to]) =>
    svg("rect", { class: band[2], x: x(from), width: x(to - from), y: -2, height: 104 });
  const chart = svg(
    "svg",
    { class: "plot", viewBox: "0 -2 100 104", preserveAspectRatio: "none", "aria-label": title },
    band && runsOf(samples, band[0], frameLog.last).map(shade),
    lines.map(([key, , colour]) => svg("path", { class: colour, d: path(key) })),
    svg("line", { class: "warning", x1: x(index), x2: x(index), y1: -2, y2: 102 }),
  );
  chart.onclick = ({ clientX, currentTarget }) => {
    const { left, width } = currentTarget.getBoundingClientRect();
    session.seek(Math.round((frameLog.last * (clientX - left)) / width));
  };
  const times = [0, 0.5, 1].map((part) => frameLog.loops[Math.round(part * frameLog.last)]);
  return h(
    ".card",
    h(".row", h("h3.grow", title), h("span.legend.faint", `0 to ${top}`)),
    chart,
    h(".axis.faint.number", times.map((loop) => h("span", clock(loop)))),
    h(
      ".row.legend.number",
      lines.map(([key, label, colour]) => h(`span.${colour}`, `${now[key] ?? "?"} ${label}`)),
      band && h(`span.${band[2]}`, `▮ ${band[1]}`),
    ),
  );
}

/** The first and the last frame of each time in which a flag is set. */
function runsOf(samples, key, last) {
  const runs = [];
  samples.forEach((sample, n) => {
    if (!sample[key]) return;
    if (!samples[n - 1]?.[key]) runs.push([sample.frame]);
    runs.at(-1)[1] = samples[n + 1]?.frame ?? last;
  });
  return runs;
}
