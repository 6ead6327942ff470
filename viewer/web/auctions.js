// Reads auctions out of the messages that managers/prolog/ sends.

/** The name and the arguments of a term, each as text. */
function parts(term) {
  const open = term.indexOf("(");
  if (open < 0) return [term];
  const found = [term.slice(0, open)];
  let [depth, start] = [0, open + 1];
  const tokens = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[()[\]{},]/g;
  for (const { 0: token, index } of term.matchAll(tokens)) {
    if ("([{".includes(token)) depth++;
    else if (")]}".includes(token)) depth--;
    if (depth === 0 || (depth === 1 && token === ",")) {
      found.push(term.slice(start, index).trim());
      start = index + 1;
    }
  }
  return found;
}

/** The rounds of bidding that were called in these messages, oldest first. */
export function auctions(messages) {
  const rounds = [];
  const byTicket = new Map(); // a task that is delegated has several rounds
  for (const { frame, id, to, text } of messages) {
    if (!text.startsWith("auction(")) continue;
    const [kind, first = "", second] = parts(parts(text)[1] ?? "");
    const [, origin, number, task] = parts(first);
    const key = kind === "news" ? `${to} ${first}` : `${origin} ${number}`;
    const held = byTicket.get(key) ?? [];
    if (kind === "call") {
      rounds.push({ frame, auctioneer: id, task, bids: new Map(), winner: 0, outcome: "" });
      byTicket.set(key, [...held, rounds.at(-1)]);
    } else if (kind === "bid") {
      held.findLast((round) => round.auctioneer === to)?.bids.set(id, Number(second));
    } else if (kind === "award") {
      const round = held.findLast(({ bids }) => bids.has(to));
      if (round) round.winner = to;
    } else if (kind === "news" && ["acted", "done", "failed"].includes(second)) {
      for (const round of held) round.outcome = second === "acted" ? "under way" : second;
    }
  }
  return rounds;
}
