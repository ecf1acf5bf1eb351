/** Moves in words. */

import { words } from "./view.js";

/** @import { Layout } from "./table.js" */
/** @import { View } from "./view.js" */

/**
 * @param {View} view
 * @param {Layout} layout
 * @param {string} move
 */
function parts(view, layout, move) {
  const [verb, ...rest] = words(move);
  const last = rest.at(-1) ?? "";
  const piece = layout.notation.test(last) ? layout.name(last, view) : "";
  return { verb, piece, melds: rest.join(" ") };
}

/**
 * A move that was made.
 * @param {View} view
 * @param {Layout} layout
 * @param {string} who
 * @param {string} move
 */
export function account(view, layout, who, move) {
  const { reports } = layout.words;
  const { verb, piece } = parts(view, layout, move);
  return (reports[move] ?? reports[verb])?.(who, piece) ?? "";
}

/**
 * A move to make. Melds stay in the notation, for `Sentence` to draw.
 * @param {View} view
 * @param {Layout} layout
 * @param {string} move
 */
export function advice(view, layout, move) {
  const { hints } = layout.words;
  const { verb, piece, melds } = parts(view, layout, move);
  return (hints[move] ?? hints[verb])(piece, melds);
}
