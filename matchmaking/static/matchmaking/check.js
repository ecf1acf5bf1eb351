/** The ready check, as a dialog over whatever the page shows. */

import { call } from "chaikhana/http.js";
import { gettext, ngettext } from "chaikhana/words.js";
import { addStyles, make } from "social/errands.js";

const BUZZ_MS = [200, 100, 200];

const dialog = make("dialog", { className: "ready-check" });
const title = make("h2", { id: "ready-check-title", textContent: gettext("Your match is ready") });
const note = make("p");
const bar = make("progress", { ariaHidden: "true" });
const ready = make("button", { textContent: gettext("Ready"), autofocus: true });
const decline = make("button", { textContent: gettext("Leave the queue"), className: "quiet" });
let pageTitle = "";

dialog.setAttribute("aria-labelledby", title.id);
dialog.append(title, note, bar, ready, decline);
dialog.addEventListener("cancel", (event) => event.preventDefault());
// Keys and touches here are not moves at the table underneath.
for (const kind of ["keydown", "pointerdown"]) {
  dialog.addEventListener(kind, (event) => event.stopPropagation());
}
ready.addEventListener("click", async () => {
  ready.disabled = true;
  if (!(await call("POST", "queue/ready")).ok) ready.disabled = false;
});
addStyles(import.meta.resolve("./check.css"));

/** @param {import("./lobby.js").Ticket | null} ticket @param {() => void} leave */
export function showCheck(ticket, leave) {
  const left = ticket?.answer_s ?? null;
  if (left === null) return close();
  if (!dialog.open) open(left, leave);
  else if (document.querySelector("dialog.modal[open]")?.contains(document.activeElement)) {
    // A practice table's score sheet has opened over it.
    dialog.close();
    dialog.showModal();
  }
  bar.value = left;
  // Another check may follow a failed one between two pieces of news.
  if (ready.hidden && ticket?.state === "check") ready.disabled = false;
  ready.hidden = ticket?.state === "ready";
  note.textContent = ready.hidden
    ? gettext("Waiting for the others…")
    : ngettext("{count} second to answer", "{count} seconds to answer", left);
}

/** @param {number} seconds @param {() => void} leave */
function open(seconds, leave) {
  bar.max = Math.max(1, seconds);
  ready.disabled = ready.hidden = false;
  decline.onclick = leave;
  document.body.append(dialog);
  dialog.showModal();
  pageTitle ||= document.title;
  document.title = gettext("Your match is ready");
  if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
}

function close() {
  dialog.close();
  dialog.remove();
  if (pageTitle) [document.title, pageTitle] = [pageTitle, ""];
}
