/** The words that the card games share. */

/** @import { Labels } from "../strings.js" */
/** @import { View } from "../view.js" */

export const cardText = {
  card: (/** @type {string} */ rank, /** @type {string} */ suit) => `${rank} of ${suit}`,
  joker: "joker",
  french: {
    ranks: /** @type {Labels} */ ({ A: "ace", J: "jack", Q: "queen", K: "king" }),
    suits: /** @type {Labels} */ ({ S: "spades", H: "hearts", D: "diamonds", C: "clubs" }),
  },
  spanish: {
    ranks: /** @type {Labels} */ ({ 1: "ace", 10: "sota", 11: "caballo", 12: "rey" }),
    suits: /** @type {Labels} */ ({ o: "oros", c: "copas", e: "espadas", b: "bastos" }),
  },
  arranging:
    "Drag cards along your hand. A gap parts two groups, and the circle sorts them for you.",
  meldMark: "✓",
  oneAtATime: "One card at a time goes there.",
  penalty: (/** @type {number} */ points) =>
    points < 0 ? `−${-points}` : points ? `+${points}` : "0",
  lowWins: (/** @type {View} */ view) =>
    view.out_at ? `Low is good: at ${view.out_at} you are out.` : "The lowest total wins.",
};
