/**
 * The table as it will look if a move is accepted. This only carries the pieces that the notation
 * names from one place to another: whether they may go there is for the server to say.
 */

import { appended, can, JOKER, piecesOf, UNSEEN, words } from "./view.js";

/** @import { View } from "./view.js" */

/**
 * @param {View} view
 * @param {string[]} pieces
 * @param {Partial<View>} changes
 * @returns {View} unchanged, unless the hand has them all
 */
function giving(view, pieces, changes) {
  const hand = words(view.hand);
  for (const piece of pieces) {
    if (!hand.includes(piece)) return view;
    hand.splice(hand.indexOf(piece), 1);
  }
  return { ...view, ...changes, hand: hand.join(" ") };
}

/**
 * @param {View} view
 * @param {string[]} written melds, parted by slashes
 * @param {string} [thrown]
 */
function laying(view, written, thrown) {
  const laid = written.length ? written.join(" ").split(" / ") : [];
  const melds = [
    ...(view.melds ?? []),
    ...laid.map((pieces) => ({ seat: view.seat ?? 0, pieces })),
  ];
  const pieces = laid.flatMap(piecesOf);
  if (!thrown) return giving(view, pieces, { melds });
  const discards = appended(view.discards, thrown);
  const kept = laid.length ? melds : view.melds;
  return giving(view, [...pieces, thrown], { melds: kept, discards, can: [], fits: [] });
}

/**
 * @param {View} view
 * @param {string[]} named a meld's number, perhaps an end, and a piece
 * @param {(meld: string[], piece: string) => string[]} change
 */
function changing(view, named, change) {
  const [place, piece] = [Number(named[0]) - 1, named[named.length - 1]];
  if (!view.melds?.[place]) return view;
  const melds = view.melds.map((meld, each) =>
    each === place ? { ...meld, pieces: change(piecesOf(meld.pieces), piece).join(" ") } : meld,
  );
  return giving(view, [piece], { melds });
}

/** @type {Record<string, (view: View, named: string[]) => View>} */
const MOVES = {
  draw(view) {
    if (!can(view, "draw")) return view;
    const left = Math.max(0, (view.stock_left ?? 0) - 1);
    return { ...view, hand: appended(view.hand, UNSEEN), stock_left: left, can: [] };
  },

  take(view) {
    const discards = words(view.discards);
    const top = discards.pop();
    if (!top || !can(view, "take")) return view;
    return { ...view, hand: appended(view.hand, top), discards: discards.join(" "), can: [] };
  },

  discard: (view, [piece]) => laying(view, [], piece),
  close: (view, [piece]) => laying(view, [], piece),
  meld: (view, named) => laying(view, named),
  finish: (view, named) => laying(view, named.slice(0, -2), named.at(-1)),

  // Where the move names no end this is a guess, which the server's answer puts right.
  add: (view, named) =>
    changing(view, named, (meld, piece) => {
      const isLower =
        meld[0] !== JOKER && piece.localeCompare(meld[0], "en", { numeric: true }) < 0;
      const isLow = named.length > 2 ? named[1] === "low" : isLower;
      return isLow ? [piece, ...meld] : [...meld, piece];
    }),

  swap(view, named) {
    const next = changing(view, named, (meld, piece) =>
      meld.map((each, place) => (place === meld.indexOf(JOKER) ? piece : each)),
    );
    return next === view ? view : { ...next, hand: appended(next.hand, JOKER) };
  },
};

/**
 * @param {View} view
 * @param {string} move
 */
export function foresee(view, move) {
  const [verb, ...named] = words(move);
  return Object.hasOwn(MOVES, verb) ? MOVES[verb](view, named) : view;
}
