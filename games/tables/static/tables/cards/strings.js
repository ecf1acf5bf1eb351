/** The words that the card games share. */

import { gettext, pgettext } from "chaikhana/words.js";

/** @import { Labels } from "../strings.js" */
/** @import { View } from "../view.js" */

export const cardText = {
  card: (/** @type {string} */ rank, /** @type {string} */ suit) =>
    pgettext("a card", "{rank} of {suit}", { rank, suit }),
  joker: pgettext("a card", "joker"),
  french: {
    ranks: /** @type {Labels} */ ({
      A: pgettext("a card", "ace"),
      J: pgettext("a card", "jack"),
      Q: pgettext("a card", "queen"),
      K: pgettext("a card", "king"),
    }),
    suits: /** @type {Labels} */ ({
      S: pgettext("a card", "spades"),
      H: pgettext("a card", "hearts"),
      D: pgettext("a card", "diamonds"),
      C: pgettext("a card", "clubs"),
    }),
  },
  spanish: {
    ranks: /** @type {Labels} */ ({
      1: pgettext("a card", "ace"),
      10: pgettext("a card", "sota"),
      11: pgettext("a card", "caballo"),
      12: pgettext("a card", "rey"),
    }),
    suits: /** @type {Labels} */ ({
      o: pgettext("a card", "oros"),
      c: pgettext("a card", "copas"),
      e: pgettext("a card", "espadas"),
      b: pgettext("a card", "bastos"),
    }),
  },
  arranging: gettext(
    "Drag cards along your hand. A gap parts two groups, and the circle sorts them for you.",
  ),
  meldMark: "✓",
  oneAtATime: gettext("One card at a time goes there."),
  penalty: (/** @type {number} */ points) =>
    points < 0 ? `−${-points}` : points ? `+${points}` : "0",
  lowWins: (/** @type {View} */ view) =>
    view.out_at
      ? gettext("Low is good: at {limit} you are out.", { limit: view.out_at })
      : gettext("The lowest total wins."),
};
