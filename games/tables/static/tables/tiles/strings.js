/** Tile KonKan's words. */

import { gettext, pgettext } from "chaikhana/words.js";
import { layingText } from "../laying/strings.js";
import { text } from "../strings.js";

/** @import { Words } from "../strings.js" */

export const tileText = {
  tiles: /** @type {Record<string, (number: string) => string>} */ ({
    R: (number) => gettext("red {number}", { number }),
    K: (number) => gettext("black {number}", { number }),
    B: (number) => gettext("blue {number}", { number }),
    Y: (number) => gettext("yellow {number}", { number }),
  }),
  joker: gettext("Joker"),
  antique: (/** @type {string} */ face) => gettext("Antique ({face})", { face }),
  cap: pgettext("the tile that is turned up", "Cap"),
  finish: pgettext("verb", "Finish"),
  konkan: gettext("KonKan"),
  ghost: gettext("Ghost"),
  aboutCap: (/** @type {string} */ face) =>
    gettext(
      "The Jokers are the two {face} tiles, and the Antiques stand in for them. Put your last tile on the Cap to finish.",
      { face },
    ),
  toChoose: gettext("Your choice"),
  forced: gettext("You start in KonKan. Choose once:"),
  choices: /** @type {Record<string, [string, string]>} */ ({
    xarbat: [gettext("Xarbat"), gettext("Deal again")],
    joker: [gettext("Joker Change"), gettext("Turn a new Cap")],
    none: [gettext("No Choice"), gettext("Play these hands")],
  }),
};

/** @type {Words} */
export const tileWords = {
  gestures: [
    gettext("Drag tiles along the rack. A gap parts two groups."),
    gettext("Hold a tile to pick up its group, and drop it on the table to lay it."),
    gettext(
      "Drop a tile on a meld to add or steal, on the pool to throw, or on the Cap to finish.",
    ),
    gettext("Or tap the tiles, and then where they go. The circle arranges your rack."),
  ],
  typed:
    "draw, take, meld R9 K9 Y9 / K7 * K9, add 2 K10, swap 2 K8, undo, discard B1, finish R1 R2 R3 discard B1",
  labels: {
    ...text.labels,
    ...layingText.labels,
    pool: pgettext("the thrown tiles", "Pool"),
    throw: pgettext("verb", "Throw"),
    discards: gettext("Thrown so far"),
    noDiscards: gettext("Nothing has been thrown yet."),
    swap: gettext("Steal the Joker"),
    toLay: gettext("Your turn: lay or throw"),
    toThrow: gettext("Your turn: throw"),
    oneAtATime: gettext("One tile at a time goes there."),
    pickAGroup: gettext("To lay a meld, hold a tile to pick up its whole group, or tap each tile."),
  },
  reports: {
    ...text.reports,
    ...layingText.reports,
    reshuffle: () => gettext("The pool was shuffled into a new pile"),
    take: (v) => (v.name ? gettext("{name} took the throw", v) : gettext("You took the throw")),
    add(v) {
      if (v.piece) return layingText.reports.add(v);
      return v.name
        ? gettext("{name} tried a lock too many", v)
        : gettext("You tried a lock too many");
    },
    swap: (v) =>
      v.name
        ? gettext("{name} stole a Joker with {piece}", v)
        : gettext("You stole a Joker with {piece}", v),
    "choose xarbat": (v) =>
      v.name ? gettext("{name} chose Xarbat", v) : gettext("You chose Xarbat"),
    "choose joker": (v) =>
      v.name ? gettext("{name} chose Joker Change", v) : gettext("You chose Joker Change"),
    "choose none": (v) =>
      v.name ? gettext("{name} chose to play on", v) : gettext("You chose to play on"),
  },
  hints: {
    ...text.hints,
    ...layingText.hints,
    take: () => gettext("Take the last throw."),
    meld: () => gettext("Lay the raised tiles."),
    swap: (v) => gettext("Steal a Joker with the {piece}.", v),
    discard: (v) => gettext("Throw the {piece}.", v),
    finish: (v) => gettext("Put the {piece} on the Cap to finish.", v),
    "choose xarbat": () => gettext("Choose Xarbat."),
    "choose joker": () => gettext("Choose Joker Change."),
    "choose none": () => gettext("Play these hands."),
  },
  endings: {
    sneaky: gettext("Sneaky"),
    konkan: gettext("KonKan"),
    "konkan-10": gettext("KonKan-10"),
    void: gettext("Cancelled"),
  },
  points: (points) => gettext("pays {points}", { points }),
  aim: () => gettext("The side that collects more wins."),
};
