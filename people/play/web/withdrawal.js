// In a study: the person's pseudonym, and the way out, on every screen.

import { byId, fill, h } from "./dom.js";
import { forgetDraft } from "./sheet.js";

const dialog = byId("leaving");

/** `show` takes the server's answer to an erasure, which is the last screen. */
export function offerWithdrawal({ screen, pseudonym }, show) {
  byId("study").hidden = typeof pseudonym !== "string";
  byId("stop").hidden = Boolean(screen.last);
  fill(byId("pseudonym"), pseudonym ? ["Your pseudonym is ", h("b", pseudonym)] : "You are the second player");
  if (byId("study").hidden) dialog.close();
  if (pseudonym === null && screen.last) forgetDraft();
  byId("withdraw").onclick = () => request("withdraw", show);
}

async function request(path, onAnswer = () => {}) {
  const buttons = dialog.querySelectorAll("button");
  for (const button of buttons) button.disabled = true;
  try {
    const response = await fetch(path, { method: "POST" }).catch(() => {
      throw new Error("The study's server cannot be reached.");
    });
    if (!response.ok) throw new Error(await response.text());
    onAnswer(await response.json());
    dialog.close();
  } catch (error) {
    fill(byId("failure"), `That was not done. ${error.message} Try again, or ask the researcher to do it.`);
  }
  for (const button of buttons) button.disabled = false;
}

byId("stop").onclick = () => request("stop");
byId("stay").onclick = () => dialog.close();
byId("leave").onclick = () => {
  fill(byId("failure"));
  dialog.showModal();
};
