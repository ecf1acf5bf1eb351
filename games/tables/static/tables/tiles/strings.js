/** Tile KonKan's words. */

import { layingText } from "../laying/strings.js";
import { text } from "../strings.js";

/** @import { Labels, Words } from "../strings.js" */

export const tileText = {
  colours: /** @type {Labels} */ ({ R: "red", K: "black", B: "blue", Y: "yellow" }),
  tile: (/** @type {string} */ colour, /** @type {string} */ number) => `${colour} ${number}`,
  joker: "Joker",
  antique: (/** @type {string} */ face) => `Antique (${face})`,
  cap: "Cap",
  finish: "Finish",
  konkan: "KonKan",
  ghost: "Ghost",
  aboutCap: (/** @type {string} */ face) =>
    `The Jokers are the two ${face}s, and the Antiques stand in for them. ` +
    "Put your last tile on the Cap to finish.",
  toChoose: "Your choice",
  forced: "You start in KonKan. Choose once:",
  choices: /** @type {Record<string, [string, string]>} */ ({
    xarbat: ["Xarbat", "Deal again"],
    joker: ["Joker Change", "Turn a new Cap"],
    none: ["No Choice", "Play these hands"],
  }),
};

/** @type {Words} */
export const tileWords = {
  gestures: [
    "Drag tiles along the rack. A gap parts two groups.",
    "Hold a tile to pick up its group, and drop it on the table to lay it.",
    "Drop a tile on a meld to add or steal, on the pool to throw, or on the Cap to finish.",
    "Or tap the tiles, and then where they go. The circle arranges your rack.",
  ],
  labels: {
    ...text.labels,
    ...layingText.labels,
    pool: "Pool",
    throw: "Throw",
    discards: "Thrown so far",
    noDiscards: "Nothing has been thrown yet.",
    swap: "Steal the Joker",
    toLay: "Your turn: lay or throw",
    toThrow: "Your turn: throw",
    oneAtATime: "One tile at a time goes there.",
    pickAGroup: "To lay a meld, hold a tile to pick up its whole group, or tap each tile.",
  },
  reports: {
    ...text.reports,
    ...layingText.reports,
    reshuffle: () => "The pool was shuffled into a new pile",
    take: (who) => `${who} took the throw`,
    add: (who, piece) => (piece ? `${who} added ${piece}` : `${who} tried a lock too many`),
    swap: (who, piece) => `${who} stole a Joker with ${piece}`,
    "choose xarbat": (who) => `${who} chose Xarbat`,
    "choose joker": (who) => `${who} chose Joker Change`,
    "choose none": (who) => `${who} chose to play on`,
  },
  hints: {
    ...text.hints,
    ...layingText.hints,
    take: () => "Take the last throw.",
    meld: () => "Lay the raised tiles.",
    swap: (piece) => `Steal a Joker with the ${piece}.`,
    discard: (piece) => `Throw the ${piece}.`,
    finish: (piece) => `Put the ${piece} on the Cap to finish.`,
    "choose xarbat": () => "Choose Xarbat.",
    "choose joker": () => "Choose Joker Change.",
    "choose none": () => "Play these hands.",
  },
  endings: { sneaky: "Sneaky", konkan: "KonKan", "konkan-10": "KonKan-10", void: "Cancelled" },
  points: (points) => `pays ${points}`,
  aim: () => "The side that collects more wins.",
};
