/** For a practice table: keeps the ticket alive, asks the ready check, and moves to the match. */

import { gettext } from "chaikhana/words.js";
import { make } from "social/errands.js";
import { holdPlace } from "./place.js";

export function watchQueue() {
  const note = make("aside", { className: "queue-note", ariaLabel: gettext("In the queue") });
  document.body.append(note);
  holdPlace({
    here: location.pathname.split("/").pop(),
    ticket({ waiting }) {
      note.textContent = gettext("In the queue: {waiting}", { waiting });
    },
    otherwise(state) {
      if (state === "offline") note.textContent = gettext("Reconnecting");
      else if (state !== "found") note.textContent = gettext("You are no longer in this queue.");
    },
  });
}
