/** The words of card Konkan and Hand. */

import { cardText } from "../cards/strings.js";
import { layingText } from "../laying/strings.js";
import { text } from "../strings.js";

export const konkanText = {
  goOut: "Go out",
  aboutGoingOut:
    "To go out in one move, group all your cards but one into melds, then tap here " +
    "or drop that last card here.",
  owed: "Meld it, or undo",
};

/** @type {import("../strings.js").Words} */
export const konkanWords = {
  gestures: [
    cardText.arranging,
    "Lay puts down every valid group at once, as an opening must be. Or hold a card to pick up its group, and drop it on the table.",
    "Drop a card on a meld to add it or swap a joker, and on the discards to end your turn.",
    "With all cards but one in groups, Go out plays them in one move.",
  ],
  labels: {
    ...text.labels,
    ...layingText.labels,
    ending: "Out",
    swap: "Swap it for the joker",
    toLay: "Your turn: lay or discard",
    toThrow: "Your turn: discard",
    oneAtATime: cardText.oneAtATime,
    pickAGroup: "To lay a meld, hold a card to pick up its whole group, or tap each card.",
  },
  reports: {
    ...text.reports,
    ...layingText.reports,
    swap: (who, piece) => `${who} swapped ${piece} for a joker`,
    finish: (who) => `${who} went out`,
  },
  hints: {
    ...text.hints,
    ...layingText.hints,
    meld: () => "Lay the raised cards.",
    swap: (piece) => `Swap the ${piece} for a joker.`,
    finish: (piece) => `Go out, discarding the ${piece}.`,
  },
  endings: { konkan: "Konkan", hand: "Hand", void: "Cancelled" },
  points: cardText.penalty,
  aim: cardText.lowWins,
};
