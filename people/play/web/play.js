// Keeps the connection up, and shows whichever screen the server names.

import { byId, fill } from "./dom.js";
import { Game } from "./game.js";
import { showSheet } from "./sheet.js";
import { offerWithdrawal } from "./withdrawal.js";

const REPLACED = 4000;
const FORBIDDEN = 403;
const LOST = byId("lost").textContent;
const RETRY_MS = 1000;
const SILENCE_MS = 6000; // in a game, after which the connection counts as dead

let socket, watchdog, screen = {};
const send = (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
export const game = new Game((order) => send({ order }));

function show(message) {
  screen = message.screen;
  offerWithdrawal(message, show);
  byId("screen").hidden = Boolean(screen.game);
  if (screen.last) byId("lost").hidden = true;
  showSheet(screen, send);
  if (screen.game) game.begin(screen);
  else game.end();
}

function connect() {
  socket = new WebSocket(new URL("socket", location.href.replace(/^http/, "ws")));
  socket.onclose = ({ code }) => (code === REPLACED ? showReplaced() : reconnect());
  socket.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    byId("lost").hidden = true;
    if (message.screen) show(message);
    else game.apply(message.frame);
    clearTimeout(watchdog);
    if (screen.game) watchdog = setTimeout(reconnect, SILENCE_MS);
  };
}

async function reconnect() {
  clearTimeout(watchdog);
  socket.onclose = socket.onmessage = null;
  socket.close();
  if (screen.last) return;
  byId("lost").hidden = false;
  // A socket cannot tell a server that is down from one that does not know the link. The page goes on
  // trying in both cases, since the server may have been started on the wrong file.
  const refusal = await fetch(location.href, { signal: AbortSignal.timeout(SILENCE_MS) })
    .then((response) => response.status === FORBIDDEN && response.text())
    .catch(() => false);
  fill(byId("lost"), refusal || LOST);
  if (!screen.last) setTimeout(connect, RETRY_MS);
}

function showReplaced() {
  clearTimeout(watchdog);
  show({ screen: { title: "This link is open in another window", text: "Reload to go on here.", last: true } });
}

connect();
