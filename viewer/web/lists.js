// Long lists. One that is cut says by how much, and grows on a click.

import { h } from "./dom.js";

const GROWTH = 4;
const lengths = new Map(); // of the lists that have grown, by name

/** The first items, and a button for more or else false. The page renders again on "listgrow". */
export function firstOf(name, items, most, word = "more") {
  const length = lengths.get(name) ?? most;
  const onclick = () => {
    lengths.set(name, length * GROWTH);
    document.dispatchEvent(new Event("listgrow"));
  };
  const left = items.length - length;
  const text = `and ${left.toLocaleString("en")} ${word}`;
  return [items.slice(0, length), left > 0 && h("button.link.more", { onclick }, text)];
}

export function listOf(name, items, most, render, word) {
  const [shown, more] = firstOf(name, items, most, word);
  return [shown.map((item) => render(item)), more];
}

export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

export function tally(pairs) {
  const totals = new Map();
  for (const [key, amount] of pairs) totals.set(key, (totals.get(key) ?? 0) + amount);
  return totals;
}
