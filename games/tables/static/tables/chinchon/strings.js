/** Chinchón's words. */

import { gettext, pgettext } from "chaikhana/words.js";
import { cardText } from "../cards/strings.js";
import { text } from "../strings.js";

export const chinchonText = {
  close: pgettext("a round of Chinchón", "Close"),
  unmatched: (/** @type {number} */ total) => gettext("{total} unmatched", { total }),
  without: (/** @type {string} */ card) => gettext("without the {card}", { card }),
  toDraw: gettext("Your turn: draw or take"),
  toDiscard: gettext("Your turn: discard"),
  toClose: gettext("Discard, or close"),
};

/** @type {import("../strings.js").Words} */
export const chinchonWords = {
  gestures: [
    gettext(
      "Tap the draw pile or the discards for a card. Then drop one on the discards, or tap it and tap them.",
    ),
    cardText.arranging,
    gettext(
      "Close shows your unmatched total, and lights up when it is low enough. Tap a card first to close with that one.",
    ),
  ],
  typed: "draw, take, discard 12e, close 4c",
  labels: {
    ...text.labels,
    ending: pgettext("who closed the round", "Closed"),
    cancelled: gettext("The round is replayed"),
  },
  reports: {
    ...text.reports,
    close: (v) =>
      v.name ? gettext("{name} closed with {piece}", v) : gettext("You closed with {piece}", v),
    finish: (v) => (v.name ? gettext("{name} closed", v) : gettext("You closed")),
  },
  hints: { ...text.hints, close: (v) => gettext("Close with the {piece}.", v) },
  endings: { chinchon: gettext("Chinchón!"), void: gettext("Replayed") },
  points: cardText.penalty,
  aim: cardText.lowWins,
};
