/** The words of the games in which melds are opened with, added to and robbed. */

/** @import { Labels, Reports, Words } from "../strings.js" */

export const layingText = {
  zone: "Melds go here",
  layHere: "Lay on the table",
  bar: (/** @type {number} */ score) => `Bar ${score}`,
  open: (/** @type {number} */ score) => `Open ${score}`,
  short: (/** @type {number} */ value, /** @type {number} */ bar) =>
    `${value} of ${bar} · ${bar - value} more to open`,
  score: (/** @type {number} */ total) => `Your groups make ${total}. Arrange your hand`,
  closedEnd: "closed by a lock",
  whichWay: (/** @type {string} */ piece) => `Where does the ${piece} go?`,
  whichMeld: "What do the jokers stand for?",
  asSet: "A set",
  asRun: (/** @type {number} */ place) =>
    ["A run up from it", "A run around it", "A run up to it"][place],
  labels: /** @type {Labels} */ ({
    add: "Add it to the meld",
    low: "At the low end",
    high: "At the high end",
    toDraw: "Your turn: draw",
    toTake: "Your turn: draw or take",
  }),
  reports: /** @type {Reports} */ ({
    meld: (who) => `${who} laid melds`,
    add: (who, piece) => `${who} added ${piece}`,
    undo: (who) => `${who} took it back`,
  }),
  hints: /** @type {Words["hints"]} */ ({
    add: (piece) => `Add the ${piece} to a meld.`,
    undo: () => "Undo.",
  }),
};
