// The page: puts the map, the inspector, the team view and the timeline round one session.

import { byId, fill, h } from "./dom.js";
import { Inspector } from "./inspector/inspector.js";
import { MapView } from "./map/map.js";
import { renderPostMortem } from "./charts/post_mortem.js";
import { Session } from "./game/session.js";
import { renderTeam } from "./charts/team.js";
import { Timeline } from "./timeline.js";

const PANEL_PAUSE = 250; // milliseconds between updates of the text, while frames keep coming
const CHEATS = {
  resources: "Add resources",
  reveal: "Reveal the map",
  invulnerable: "No damage",
  "fast-build": "Fast build",
};

export const session = new Session();
export const map = new MapView(byId("map"));
const minimap = new MapView(byId("minimap"), { whole: true });
const inspector = new Inspector(session);
const timeline = new Timeline(session, () => inspector.showError());
let [isStale, renderedAt, shownIndex, glide] = [false, 0, -1, 0];

function requestRender() {
  if (!isStale) requestAnimationFrame(render);
  isStale = true;
}

function render() {
  const { world, index, isPlaying, isLoading, live } = session;
  if (index !== shownIndex) {
    shownIndex = index;
    map.show(world, glide);
  }
  const isBusy = isPlaying || (isLoading && !live);
  if (isBusy && performance.now() - renderedAt < PANEL_PAUSE) return requestAnimationFrame(render);
  [isStale, renderedAt] = [false, performance.now()];
  fill(byId("notice"), notice());
  if (!world) return;
  minimap.show(world);
  renderHeader();
  timeline.render();
  inspector.render();
  if (!byId("team-view").hidden) renderTeam(session);
  if (!byId("post-mortem-view").hidden) renderPostMortem(session, showPlace);
}

function showPlace(x, y) {
  byId("views").firstElementChild.click();
  map.centre(x, y);
}

function notice() {
  const { frameLog, live, isLoading, problem } = session;
  const result = frameLog.verdict || frameLog.outcome;
  const end = result ? `Result: ${result}` : "The game was broken off here";
  const state = problem || (live && !frameLog.outcome ? "Live" : isLoading ? "Loading…" : end);
  return frameLog.cheats.size ? `${state} · Cheats: ${[...frameLog.cheats].join(", ")}` : state;
}

function renderHeader() {
  const { frameLog, world, live } = session;
  const { minerals, gas, supply, supply_cap } = world.figures;
  document.title = `${frameLog.title} · sc2eis`;
  fill(byId("title"), frameLog.title);
  fill(
    byId("figures"),
    h("span.minerals", `${minerals} minerals`),
    h("span.gas", `${gas} gas`),
    h("span", `${supply}/${supply_cap} supply`),
  );
  const options = (live?.cheats ?? []).map((value) =>
    h("option", { value }, CHEATS[value] ?? value),
  );
  fill(byId("cheats"), h("option", { value: "" }, "Cheat…"), options);
  byId("cheats").hidden = !options.length;
  byId("hindsight").hidden = !frameLog.hindsight.moments.length;
  byId("hindsight").ariaPressed = session.showsHindsight;
}

function renderLayers() {
  const button = ([name, isOn]) => {
    const onclick = () => {
      map.layers[name] = !isOn;
      map.redraw();
      renderLayers();
    };
    return h("button", { ariaPressed: isOn, onclick }, name === "labels" ? "debugdraw" : name);
  };
  fill(byId("layers"), Object.entries(map.layers).map(button));
}

session.onChange = (milliseconds) => {
  glide = milliseconds ?? glide;
  requestRender();
};
document.addEventListener("listgrow", requestRender);
session.onSelect = (id, shouldCentre) => {
  map.selected = minimap.selected = new Set([id]);
  const unit = session.world.units.get(id);
  if (unit && shouldCentre) map.centre(unit.x, unit.y);
  map.redraw();
  renderedAt = 0;
  requestRender();
};

map.onClick = ({ offsetX, offsetY }) =>
  session.world && session.select(map.pick(offsetX, offsetY)?.id ?? 0, false);
// A canvas takes no focus, and so would leave the keys to a text box.
byId("map-view").addEventListener("pointerdown", () => document.activeElement.blur());
let viewed = "";
map.overlay = () => {
  const now = JSON.stringify([map.camera, map.size]);
  if (now !== viewed) minimap.redraw();
  viewed = now;
  byId("minimap").hidden = map.showsAll;
};
minimap.overlay = (pen) => {
  const [[left, top], [right, bottom]] = [[0, 0], map.size].map((corner) =>
    minimap.toScreen(...map.toWorld(...corner)),
  );
  Object.assign(pen, { strokeStyle: "#ffffffcc", lineWidth: 1 });
  pen.strokeRect(left, top, right - left, bottom - top);
};
byId("minimap").onpointerdown = byId("minimap").onpointermove = ({ buttons, offsetX, offsetY }) => {
  if (buttons) map.centre(...minimap.toWorld(offsetX, offsetY));
};
byId("hindsight").onclick = () => {
  shownIndex = -1;
  session.toggleHindsight();
};
byId("zoom-in").onclick = () => map.zoomBy(1.5);
byId("zoom-out").onclick = () => map.zoomBy(1 / 1.5);
byId("fit").onclick = () => map.world && map.fit();
byId("cheats").onchange = ({ target }) => {
  session.post("cheat", { name: target.value });
  target.value = "";
};
for (const tab of byId("views").children) {
  tab.onclick = () => {
    for (const each of byId("views").children) {
      each.ariaSelected = each === tab;
      byId(`${each.value}-view`).hidden = each !== tab;
    }
    requestRender();
  };
}

renderLayers();
session.load();
