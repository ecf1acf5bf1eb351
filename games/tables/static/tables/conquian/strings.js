/** Conquian's words. */

import { cardText } from "../cards/strings.js";
import { text } from "../strings.js";

/** @import { Labels, Words } from "../strings.js" */

export const conquianText = {
  progress: (/** @type {number} */ down, /** @type {number} */ goal) => `${down}/${goal}`,
  yourMelds: "Your melds",
  newMeld: "New meld",
  dead: "Dead",
  deadLabel: (/** @type {number} */ count) => `Dead cards: ${count}`,
  faceUp: "Face up",
  offeredBy: "from",
  offeredByYou: "from you",
  notAMeld: "not a meld",
  answers: /** @type {Labels} */ ({ table: "Meld", pass: "Pass", force: "Force", allow: "Allow" }),
  prompts: /** @type {Labels} */ ({
    draw: "Meld it, or pass",
    play: "Your turn: discard",
    force: "Force it on them?",
    forced: "Forced: you must meld it",
  }),
  aboutStock: "Nobody draws in Conquian. Meld the face-up card, or pass to have a new one turned.",
  aboutMelding:
    "Move the face-up card onto your melds, with any cards from your hand. Then tap Meld.",
  faces: "Card faces",
  decks: /** @type {Labels} */ ({ spanish: "Spanish", french: "French" }),
};

/** @type {Words} */
export const conquianWords = {
  gestures: [
    "Drag the face-up card and cards from your hand onto your melds, or tap them and then where they go.",
    "Your own melds can be rearranged the same way. Nothing counts until you tap Meld; Undo steps back.",
    "After melding, drop a card on the face-up place to discard it.",
    cardText.arranging,
  ],
  labels: {
    ...text.labels,
    stock: "Stock",
    discards: "Dead cards",
    noDiscards: "No card has died yet.",
    cancelled: "The round is drawn",
    ending: "Won by",
  },
  reports: {
    ...text.reports,
    reshuffle: () => "The dead cards are a new stock",
    turn: (who, piece) => `${who} turned ${piece}`,
    table: (who) => `${who} melded it`,
    pass: (who) => `${who} passed`,
    force: (who) => `${who} forced the card`,
    allow: (who) => `${who} allowed the pass`,
    finish: (who) => `${who} won the round`,
  },
  hints: {
    ...text.hints,
    table: (_, melds) => `Make your table ${melds}.`,
    pass: () => "Pass.",
    force: () => "Force the card on them.",
    allow: () => "Allow the pass.",
  },
  endings: { void: "Drawn" },
  points: () => "",
  aim: ({ options: { wins } }) =>
    Number(wins) > 1 ? `The first to ${wins} rounds wins.` : "The totals are rounds won.",
};
