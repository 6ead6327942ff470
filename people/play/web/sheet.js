// A notice or a form. What is filled in survives a reload, and is sent until the server moves on.

import { byId, h } from "./dom.js";
import { DOUBLE_CLICK_MS, handAtRest } from "./stale_presses.js";

const LONGEST_ANSWER = 5000;
const AFTER_GAME_MS = 1000; // for a player to see that the map has gone
const KEY = `form ${location.pathname}`;
const sheet = byId("sheet");

let shown;

export function showSheet(screen, send) {
  const { form, title, text, rows = [], button, asks = [], controls, last } = screen;
  if (shown && form && form !== shown.form) ignorePresses(shown.game ? AFTER_GAME_MS : DOUBLE_CLICK_MS);
  if (title !== shown?.title) byId("screen").scrollTop = 0;
  shown = screen;
  const kept = JSON.parse(sessionStorage.getItem(KEY));
  const draft = form && kept?.form === form ? kept : { form, answers: {}, submitted: false };
  const keep = () => sessionStorage.setItem(KEY, JSON.stringify(draft));
  const submit = h("button.submit", { disabled: draft.submitted }, button);
  const help = h("button", { type: "button", popoverTargetElement: byId("keys") }, "Controls");
  const parts = [
    h("h2", title),
    text && h("p", text),
    rows.length > 0 && h("table", rows.map((cells, index) => h("tr", cells.map((cell) => index ? h("td", cell) : h("th", { scope: "col" }, cell))))),
    ...asks.map((question) => field(question, draft.answers[question.name])),
    form && h(".row", submit, controls && help),
  ];
  sheet.replaceChildren(...parts.filter(Boolean));
  sheet.oninput = () => {
    const values = new FormData(sheet);
    const answer = ({ name, scale }) => (scale.length ? Number : tidy)(values.get(`answer ${name}`) ?? "");
    draft.answers = Object.fromEntries(asks.map((question) => [question.name, answer(question)]));
    keep();
  };
  sheet.onsubmit = (event) => {
    event.preventDefault();
    draft.submitted = submit.disabled = true;
    sheet.oninput();
    send(draft);
  };
  if (draft.submitted) send(draft);
  if (!last) keep();
}

/** Those that were meant for what was here before must not answer a form. */
async function ignorePresses(milliseconds) {
  sheet.inert = true;
  await handAtRest(milliseconds);
  sheet.inert = false;
}

export const forgetDraft = () => sessionStorage.removeItem(KEY);

const isOpenEnded = ({ choices, scale }) => !choices.length && !scale.length;
const tidy = (text) => text.toWellFormed().replaceAll("\0", "");

function field(question, answer) {
  const { text, choices, scale, points } = question;
  const name = `answer ${question.name}`; // a bare name could hide one of the form's own properties
  const steps = Array.from({ length: points }, (_, index) => [index + 1, index + 1]);
  const option = ([value, label]) =>
    h("label", h("input", { type: "radio", name, value, required: true, checked: value === answer }), " ", label);
  const input = isOpenEnded(question)
    ? h("textarea", { name, rows: 3, maxLength: LONGEST_ANSWER, value: answer ?? "", ariaLabel: text })
    : h(scale.length ? ".scale" : ".choices", (scale.length ? steps : choices).map(option));
  return h("fieldset", h("legend", text), input, h(".row.ends.faint", scale.map((end) => h("span", end))));
}
