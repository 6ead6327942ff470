// How many inferences each agent and each rule has taken of late.

import { tally } from "../lists.js";

const SECONDS = 10;

/** Means for a frame, by id. An agent's is over the frames that it has lived through. */
export function meanWork({ frameLog, index }) {
  const totals = frameLog.lately(frameLog.work, index, SECONDS);
  const framesOf = (total) => total.frames ?? 1;
  const pairs = (key) => totals.flatMap((total) => total[key] ?? []);
  const means = (key, frames) =>
    new Map(Array.from(tally(pairs(key)), ([id, work]) => [id, work / frames(id)]));
  const lived = tally(totals.flatMap((t) => (t.agents ?? []).map(([id]) => [id, framesOf(t)])));
  const all = totals.reduce((sum, total) => sum + framesOf(total), 0);
  return {
    agents: means("agents", (id) => lived.get(id)),
    rules: means("rules", () => all),
    isSampled: totals.some((total) => !total.frames), // as in recordings of the first release
  };
}

export const workText = (work) => Math.round(work).toLocaleString("en");
