/** The match in words, for a screen reader: each move as it is made, and the table when asked. */

import { spell } from "../slots.js";
import { text } from "../strings.js";
import {
  account,
  doer,
  ending,
  movesOf,
  nameOf,
  sideName,
  situation,
  verdict,
} from "../telling.js";
import { isMyTurn, sidesInOrder, words } from "../view.js";
import { extraText } from "./strings.js";

/** @import { Table } from "../table.js" */
/** @import { News, View } from "../view.js" */

const LINES_KEPT = 30;

/** @param {(string | false | undefined)[]} parts */
const sentences = (parts) => parts.filter(Boolean).join("\n");

/**
 * @param {Table} table
 * @param {string} [written] in the notation, with anything but pieces left out
 */
function named({ view, layout }, written) {
  const pieces = words(written).filter((word) => layout.notation.test(word));
  return text.list(pieces.map((piece) => layout.name(piece, view))) || extraText.none;
}

/**
 * What can be asked, by its command.
 * @type {Record<string, (table: Table) => string>}
 */
export const ANSWERS = {
  hand(table) {
    const { rack, scales, layout } = table;
    const groups = rack.groups.map(spell).map((group) => {
      const weight = scales.of(group);
      const pieces = named(table, group);
      return weight ? text.labelled(pieces, layout.meldMark ?? weight.value) : pieces;
    });
    return text.labelled(text.rack, sentences(groups) || extraText.none);
  },

  melds(table) {
    const { view } = table;
    const melds = (view.melds ?? []).map(({ seat, pieces, closed }, place) => {
      const label = text.list([text.meld(place + 1), nameOf(view, seat)]);
      return sentences([text.labelled(label, named(table, pieces)), closed && text.closedEnd]);
    });
    return sentences(melds) || text.labelled(text.felt, extraText.none);
  },

  piles(table) {
    const { view, layout } = table;
    const { labels } = layout.words;
    const newestFirst = words(view.discards).reverse().join(" ");
    return sentences([
      text.labelled(labels.pool, named(table, newestFirst)),
      text.stockLeft(view.stock_left ?? 0),
      layout.aside?.(view),
    ]);
  },

  players: ({ view, layout }) =>
    sentences(
      view.players.map((_, seat) => {
        const badges = layout.badges(view, seat).map(({ label }) => label);
        const facts = [text.holds(view.counts?.[seat] ?? 0), ...badges];
        return text.labelled(nameOf(view, seat), text.list(facts));
      }),
    ),

  score: ({ view }) =>
    sentences([
      text.stages[view.stage] ?? text.round(view.round, view.rounds),
      ...sidesInOrder(view).map((side) => text.labelled(sideName(view, side), view.totals[side])),
    ]),

  clock({ session: { view, countdown }, layout }) {
    const { left } = countdown;
    const time = left === null ? extraText.noClock : text.seconds(Math.floor(left / 1000));
    return sentences([situation(view, layout), time]);
  },

  help: ({ layout, view }) =>
    sentences([
      text.labelled(extraText.moves, layout.words.typed),
      text.labelled(
        extraText.questions,
        text.list([...Object.keys(ANSWERS), "log", "sort", "hint"]),
      ),
      text.labelled(extraText.notation, view.hand),
    ]),
};

/**
 * @param {Table} table
 * @param {View} before
 * @param {News} news
 */
function recount(table, before, news) {
  const { layout, session } = table;
  const { view } = session;
  const lines = movesOf(news).map(([by, move], place) => {
    const name = doer(view, by);
    const drawn = by === view.seat ? /** @type {any} */ (news)["+hand"] : undefined;
    const gained = place ? "" : { draw: drawn, take: words(before.discards).at(-1) }[move];
    if (gained) return text.gains[move]({ name, piece: layout.name(gained, view) });
    const line = account(view, layout, name, move);
    const [verb, number] = words(move);
    if (verb === "add" || verb === "swap") return text.labelled(text.meld(Number(number)), line);
    if (verb !== "meld" && verb !== "table") return line;
    return text.labelled(line, sentences(move.split("/").map((meld) => named(table, meld))));
  });
  const told = sentences(lines);
  return news.timeout ? text.timedOut(told) : told;
}

/** @param {Table} table */
export function announce(table) {
  const { session, layout } = table;
  let [count, prompt] = [0, ""];
  /** @type {string[]} */
  let told = [];
  const log = {
    /** @type {{id: number, line: string}[]} */
    lines: [],

    /** @param {string} line */
    add(line) {
      if (line) log.lines = [...log.lines, { id: count++, line }].slice(-LINES_KEPT);
      table.changed();
    },

    /** Say the latest moves again. @param {number} most */
    recap: (most) => log.add(sentences(told.slice(-most))),

    /** @param {View | null} before */
    moved(before) {
      const { view, news } = session;
      if (view.seq === before?.seq) return;
      const isDealt = (!news || news.did === "deal") && view.turn !== null;
      const asked = isMyTurn(view) ? situation(view, layout) : "";
      const move = before && news ? recount(table, before, news) : "";
      told = [...told, move].slice(-LINES_KEPT);
      log.add(
        sentences([
          move,
          isDealt && ANSWERS.score(table),
          isDealt && layout.aside?.(view),
          isDealt && view.seat !== null && ANSWERS.hand(table),
          view.phase === "scored" && ending(view, layout),
          view.over && verdict(view),
          (asked !== prompt || news?.by !== view.seat) && asked,
        ]),
      );
      prompt = asked;
    },
  };
  log.moved(null);
  return log;
}

/** @typedef {ReturnType<typeof announce>} Log */
