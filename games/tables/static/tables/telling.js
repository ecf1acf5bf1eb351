/** Moves, players and results in words. */

import { isolated, text } from "./strings.js";
import { homeSide, seatsOf, words } from "./view.js";

/** @import { Layout } from "./table.js" */
/** @import { News, View } from "./view.js" */

/**
 * To stand alone; within a sentence, a name is `doer`'s.
 * @param {View} view
 * @param {number} seat
 */
export const nameOf = (view, seat) => (seat === view.seat ? text.you : view.players[seat].name);

/**
 * The name in a report: none for the reader, who gets a sentence of their own.
 * @param {View} view
 * @param {number | null} seat
 */
export const doer = (view, seat) =>
  seat === null || seat === view.seat ? "" : isolated(view.players[seat].name);

/**
 * @param {View} view
 * @param {number} side
 */
const members = (view, side) =>
  text.pair(seatsOf(view, side).map((seat) => isolated(view.players[seat].name)));

/**
 * @param {View} view
 * @param {number} side
 */
export function sideName(view, side) {
  const [first, partner] = seatsOf(view, side);
  if (partner === undefined) return nameOf(view, first);
  if (view.seat === null) return members(view, side);
  return side === homeSide(view) ? text.us : text.them;
}

/** @param {View} view of a match that is over */
export function verdict(view) {
  const winners = view.winners ?? [];
  if (view.aborted) return text.aborted;
  if (!winners.length) {
    const playedOut = view.sheet.at(-1)?.next === "over" || (view.twin && view.sheet.length);
    return playedOut ? text.drawn : text.abandoned;
  }
  if (view.seat === null) {
    const count = winners.flatMap((side) => seatsOf(view, side)).length;
    return text.winners(text.list(winners.map((side) => members(view, side))), count);
  }
  if (!winners.includes(homeSide(view))) return text.lost;
  return winners.length > 1 ? text.shared : text.won;
}

/**
 * @param {News} news
 * @returns {[number | null, string][]}
 */
export const movesOf = (news) => [[news.by ?? null, news.did], ...(news.then ?? [])];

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
 * @param {string} name from `doer`
 * @param {string} move
 */
export function account(view, layout, name, move) {
  const { reports } = layout.words;
  const { verb, piece } = parts(view, layout, move);
  return (reports[move] ?? reports[verb])?.({ name, piece }) ?? "";
}

/**
 * How the last round ended.
 * @param {View} view
 * @param {Layout} layout
 */
export function ending(view, layout) {
  const finisher = view.sheet.at(-1)?.finisher ?? null;
  if (finisher === null) return layout.words.labels.cancelled;
  return account(view, layout, doer(view, finisher), "finish");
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
  return (hints[move] ?? hints[verb])({ piece, melds });
}

/**
 * Whose turn it is, or what to do with your own.
 * @param {View} view
 * @param {Layout} layout
 */
export function situation(view, layout) {
  if (view.paused) return text.pausedBriefly;
  if (view.phase === "dealing") {
    if (view.mode === "tournament") return text.awaitingPlayers;
    return view.twin ? text.awaitingTwin : text.dealing;
  }
  if (view.turn === null) return "";
  return view.turn === view.seat ? layout.prompt(view) : text.turnOf(doer(view, view.turn));
}
