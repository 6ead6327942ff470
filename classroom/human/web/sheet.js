// A notice or a form. What is filled in survives a reload, and is sent until the server moves on.

import { byId, h } from "./dom.js";

const LONGEST_ANSWER = 5000;
const KEY = `form ${location.pathname}`;
const sheet = byId("sheet");

export function showSheet({ form, title, text, button, asks = [], last }, send) {
  const kept = JSON.parse(sessionStorage.getItem(KEY));
  const draft = form && kept?.form === form ? kept : { form, answers: {}, submitted: false };
  const keep = () => sessionStorage.setItem(KEY, JSON.stringify(draft));
  const submit = h("button.submit", { disabled: draft.submitted }, button);
  const help = h("button", { type: "button", popoverTargetElement: byId("keys") }, "Controls");
  const parts = [
    h("h2", title),
    text && h("p", text),
    ...asks.map((question) => field(question, draft.answers[question.name])),
    form && h(".row", submit, !asks.some(isOpenEnded) && help),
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
    : h(".row", (scale.length ? steps : choices).map(option));
  return h("fieldset", h("legend", text), input, h(".row.ends.faint", scale.map((end) => h("span", end))));
}
