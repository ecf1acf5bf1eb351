/** The words of the games in which melds are opened with, added to and robbed. */

import { gettext, pgettext } from "chaikhana/words.js";

/** @import { Labels, Reports, Words } from "../strings.js" */

export const layingText = {
  zone: gettext("Melds go here"),
  layHere: gettext("Lay on the table"),
  bar: (/** @type {number} */ score) => gettext("Bar {score}", { score }),
  open: (/** @type {number} */ score) => pgettext("has opened with", "Open {score}", { score }),
  short: (/** @type {number} */ value, /** @type {number} */ bar) =>
    gettext("{value} of {bar} · {more} more to open", { value, bar, more: bar - value }),
  score: (/** @type {number} */ total) => gettext("Your groups make {total}", { total }),
  whichWay: (/** @type {string} */ piece) => gettext("Where does the {piece} go?", { piece }),
  whichMeld: gettext("What do the jokers stand for?"),
  asSet: gettext("A set"),
  asRun: (/** @type {number} */ place) =>
    [gettext("A run up from it"), gettext("A run around it"), gettext("A run up to it")][place],
  labels: /** @type {Labels} */ ({
    add: gettext("Add it to the meld"),
    low: gettext("At the low end"),
    high: gettext("At the high end"),
    toDraw: gettext("Your turn: draw"),
    toTake: gettext("Your turn: draw or take"),
  }),
  reports: /** @type {Reports} */ ({
    meld: (v) => (v.name ? gettext("{name} laid melds", v) : gettext("You laid melds")),
    add: (v) => (v.name ? gettext("{name} added {piece}", v) : gettext("You added {piece}", v)),
    undo: (v) => (v.name ? gettext("{name} took it back", v) : gettext("You took it back")),
  }),
  hints: /** @type {Words["hints"]} */ ({
    add: (v) => gettext("Add the {piece} to a meld.", v),
    undo: () => gettext("Undo."),
  }),
};
