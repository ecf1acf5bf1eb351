/** The line that says what a frame shows. */

import { text } from "../strings.js";
import { account, doer, ending, movesOf, sideName, verdict } from "../telling.js";
import { sidesInOrder, words } from "../view.js";
import { replayText } from "./strings.js";

/** @import { Table } from "../table.js" */
/** @import { Film, Match } from "./match.js" */

/**
 * The piece that a frame's draw or take brought to a hand.
 * @param {Film} film
 * @param {number} index
 */
export function gained({ frames }, index) {
  const { news, hands } = frames[index];
  if (news.by === undefined || !["draw", "take"].includes(news.did)) return undefined;
  const [before, after] = [words(frames[index - 1].hands[news.by]), words(hands[news.by])];
  /** @type {(pieces: string[], piece: string) => number} */
  const copies = (pieces, piece) => pieces.filter((each) => each === piece).length;
  return after.find((piece) => copies(after, piece) > copies(before, piece));
}

/**
 * @param {Match} match
 * @param {Film} film
 * @param {number} index
 */
export function narrate({ view: own, layout }, film, index) {
  const { view, news } = film.frames[index];
  const fresh = gained(film, index);
  const lines = movesOf(news).map(([by, move], place) => {
    const name = doer(own, by);
    const isShown = move === "take" || view.seat === null || view.seat === by;
    if (!fresh || place > 0 || !isShown) return account(view, layout, name, move);
    return text.gains[move]({ name, piece: layout.name(fresh, view) });
  });
  const line = replayText.reports(lines.filter(Boolean));
  return news.timeout ? text.timedOut(line) : line;
}

/**
 * How the round ended, or after the last one, the match.
 * @param {Table} table
 */
export function outcome({ view, layout }) {
  const line = view.sheet.at(-1);
  if (!line || view.over) return verdict({ ...view, seat: null });
  if (line.finisher === null) return ending(view, layout);
  const gains = sidesInOrder(view).flatMap((side) => {
    const gain = line.totals[side] - (view.sheet.at(-2)?.totals[side] ?? 0);
    return gain ? [replayText.gain(sideName(view, side), gain)] : [];
  });
  return replayText.reports([ending(view, layout), ...gains]);
}
