/** Chinchón's words. */

import { cardText } from "../cards/strings.js";
import { text } from "../strings.js";

export const chinchonText = {
  close: "Close",
  unmatched: (/** @type {number} */ total) => `${total} unmatched`,
  without: (/** @type {string} */ card) => `without the ${card}`,
  toDraw: "Your turn: draw or take",
  toDiscard: "Your turn: discard",
  toClose: "Discard, or close",
};

/** @type {import("../strings.js").Words} */
export const chinchonWords = {
  gestures: [
    "Tap the draw pile or the discards for a card. Then drop one on the discards, or tap it and tap them.",
    cardText.arranging,
    "Close shows your unmatched total, and lights up when it is low enough. Tap a card first to close with that one.",
  ],
  labels: { ...text.labels, ending: "Closed", cancelled: "The round is replayed" },
  reports: {
    ...text.reports,
    close: (who, piece) => `${who} closed with ${piece}`,
    finish: (who) => `${who} closed`,
  },
  hints: { ...text.hints, close: (piece) => `Close with the ${piece}.` },
  endings: { chinchon: "Chinchón!", void: "Replayed" },
  points: cardText.penalty,
  aim: cardText.lowWins,
};
