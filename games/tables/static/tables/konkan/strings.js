/** The words of card Konkan and Hand. */

import { gettext, pgettext } from "chaikhana/words.js";
import { cardText } from "../cards/strings.js";
import { layingText } from "../laying/strings.js";
import { text } from "../strings.js";

export const konkanText = {
  goOut: gettext("Go out"),
  aboutGoingOut: gettext(
    "To go out in one move, group all your cards but one into melds, then tap here or drop that last card here.",
  ),
  owed: gettext("Meld it, or undo"),
};

/** @type {import("../strings.js").Words} */
export const konkanWords = {
  gestures: [
    cardText.arranging,
    gettext(
      "Lay puts down every valid group at once, as an opening must be. Or hold a card to pick up its group, and drop it on the table.",
    ),
    gettext(
      "Drop a card on a meld to add it or swap a joker, and on the discards to end your turn.",
    ),
    gettext("With all cards but one in groups, Go out plays them in one move."),
  ],
  typed:
    "draw, take, meld 9S 9H 9D / 7C * 9C, add 2 10C, swap 2 8C, undo, discard KD, finish AS 2S 3S discard KD",
  labels: {
    ...text.labels,
    ...layingText.labels,
    ending: pgettext("who went out", "Out"),
    swap: gettext("Swap it for the joker"),
    toLay: gettext("Your turn: lay or discard"),
    toThrow: gettext("Your turn: discard"),
    oneAtATime: cardText.oneAtATime,
    pickAGroup: gettext("To lay a meld, hold a card to pick up its whole group, or tap each card."),
  },
  reports: {
    ...text.reports,
    ...layingText.reports,
    swap: (v) =>
      v.name
        ? gettext("{name} swapped {piece} for a joker", v)
        : gettext("You swapped {piece} for a joker", v),
    finish: (v) => (v.name ? gettext("{name} went out", v) : gettext("You went out")),
  },
  hints: {
    ...text.hints,
    ...layingText.hints,
    meld: () => gettext("Lay the raised cards."),
    swap: (v) => gettext("Swap the {piece} for a joker.", v),
    finish: (v) => gettext("Go out, discarding the {piece}.", v),
  },
  endings: { konkan: gettext("Konkan"), hand: gettext("Hand"), void: gettext("Cancelled") },
  points: cardText.penalty,
  aim: cardText.lowWins,
};
