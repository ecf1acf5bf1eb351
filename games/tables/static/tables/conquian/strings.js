/** Conquian's words. */

import { gettext, ngettext, pgettext } from "chaikhana/words.js";
import { cardText } from "../cards/strings.js";
import { text } from "../strings.js";

/** @import { Labels, Words } from "../strings.js" */

export const conquianText = {
  progress: (/** @type {number} */ down, /** @type {number} */ goal) => `${down}/${goal}`,
  yourMelds: gettext("Your melds"),
  newMeld: gettext("New meld"),
  dead: (/** @type {number} */ count) => pgettext("dead cards", "Dead {count}", { count }),
  faceUp: gettext("Face up"),
  offeredBy: (/** @type {string} */ name) => gettext("from {name}", { name }),
  offeredByYou: gettext("from you"),
  notAMeld: gettext("not a meld"),
  answers: /** @type {Labels} */ ({
    table: pgettext("verb", "Meld"),
    pass: pgettext("verb", "Pass"),
    force: pgettext("verb", "Force"),
    allow: gettext("Allow"),
  }),
  prompts: /** @type {Labels} */ ({
    draw: gettext("Meld it, or pass"),
    play: gettext("Your turn: discard"),
    force: gettext("Force it on them?"),
    forced: gettext("Forced: you must meld it"),
  }),
  aboutStock: gettext(
    "Nobody draws in Conquian. Meld the face-up card, or pass to have a new one turned.",
  ),
  aboutMelding: gettext(
    "Move the face-up card onto your melds, with any cards from your hand. Then tap Meld.",
  ),
  faces: gettext("Card faces"),
  decks: /** @type {Labels} */ ({
    spanish: pgettext("a deck", "Spanish"),
    french: pgettext("a deck", "French"),
  }),
};

/** @type {Words} */
export const conquianWords = {
  gestures: [
    gettext(
      "Drag the face-up card and cards from your hand onto your melds, or tap them and then where they go.",
    ),
    gettext(
      "Your own melds can be rearranged the same way. Nothing counts until you tap Meld; Undo steps back.",
    ),
    gettext("After melding, drop a card on the face-up place to discard it."),
    cardText.arranging,
  ],
  typed: "table 3b 4b 5b / 6b 6o 6c, pass, force, allow, discard 12e",
  labels: {
    ...text.labels,
    stock: gettext("Stock"),
    discards: gettext("Dead cards"),
    noDiscards: gettext("No card has died yet."),
    cancelled: gettext("The round is drawn"),
    ending: gettext("Won by"),
  },
  reports: {
    ...text.reports,
    reshuffle: () => gettext("The dead cards are a new stock"),
    turn: (v) => (v.name ? gettext("{name} turned {piece}", v) : gettext("You turned {piece}", v)),
    table: (v) => (v.name ? gettext("{name} melded it", v) : gettext("You melded it")),
    pass: (v) => (v.name ? gettext("{name} passed", v) : gettext("You passed")),
    force: (v) => (v.name ? gettext("{name} forced the card", v) : gettext("You forced the card")),
    allow: (v) =>
      v.name ? gettext("{name} allowed the pass", v) : gettext("You allowed the pass"),
    finish: (v) => (v.name ? gettext("{name} won the round", v) : gettext("You won the round")),
  },
  hints: {
    ...text.hints,
    table: (v) => gettext("Make your table {melds}.", v),
    pass: () => gettext("Pass."),
    force: () => gettext("Force the card on them."),
    allow: () => gettext("Allow the pass."),
  },
  endings: { void: pgettext("nobody won", "Drawn") },
  points: () => "",
  aim: ({ options: { wins } }) =>
    Number(wins) > 1
      ? ngettext(
          "The first to {count} round wins.",
          "The first to {count} rounds wins.",
          Number(wins),
        )
      : gettext("The totals are rounds won."),
};
