/** From a gesture to a move. What is legal comes from the server, and so does every refusal. */

import { spell } from "../slots.js";
import { text } from "../strings.js";
import { JOKER, piecesOf, words } from "../view.js";
import { playMelds } from "./readings.js";
import { layingText } from "./strings.js";

/** @import { Spot } from "../gestures.js" */
/** @import { Held } from "../slots.js" */
/** @import { Hint, Table } from "../table.js" */
/** @import { View } from "../view.js" */

/** A drop within this share of a run's length from one end means that end. */
const END_REACH = 0.35;

/**
 * The server's moves that put a piece on a meld.
 * @param {View} view
 * @param {number} number the meld's, from 1
 * @param {string} piece
 */
export const fitsOn = (view, number, piece) =>
  (view.fits ?? []).filter((move) => words(move)[1] === `${number}` && move.endsWith(` ${piece}`));

/**
 * The rack's groups, as they would be without some pieces.
 * @param {Table} table
 * @param {(held: Held) => boolean} kept
 */
const groupsWith = (table, kept) =>
  table.rack.groups.map((group) => group.filter(kept)).filter((group) => group.length);

/** @param {Table} table */
export const meldsOnRack = (table) =>
  table.rack.groups.filter((group) => table.scales.of(spell(group)));

/**
 * The one piece that is in no meld, if going out takes only its throw.
 * @param {Table} table
 */
export function lastPiece(table) {
  const melded = meldsOnRack(table).flat();
  const loose = table.rack.pieces.filter((held) => !melded.includes(held));
  return loose.length === 1 ? loose[0] : null;
}

/**
 * The spot called `cap` is where a player goes out.
 * @param {Table} table
 * @param {Held[]} pieces
 * @param {Spot} spot
 */
export function drop(table, pieces, spot) {
  const { labels } = table.layout.words;
  const [held] = pieces;
  if (!held) {
    if (spot.kind === "pool") table.open("discards");
  } else if (pieces.length > 1) {
    if (spot.kind === "zone" || spot.kind === "meld") lay(table, pieces);
    else table.say(labels.oneAtATime, "tip");
  } else if (spot.kind === "meld") add(table, held, spot);
  else if (spot.kind === "zone") table.say(labels.pickAGroup, "tip");
  else if (spot.kind === "pool") table.play(`discard ${held.piece}`, pieces);
  else if (spot.kind === "cap") finish(table, held);
}

/**
 * Pieces from several groups are several melds, unless none of those parts is a meld.
 * @param {Table} table
 * @param {Held[]} pieces
 */
export async function lay(table, pieces) {
  const { scales, rack } = table;
  const parts = groupsWith(table, (held) => pieces.includes(held));
  await scales.weigh([pieces, ...parts].map(spell));
  if (!rack.holds(pieces)) return;
  const known = parts.filter((part) => scales.of(spell(part)));
  const apart = known.length === parts.length || (known.length && !scales.of(spell(pieces)));
  playMelds(table, apart ? parts : [pieces], pieces, (melds) => `meld ${melds}`);
}

/**
 * @param {Table} table
 * @param {Held} last
 */
export function finish(table, last) {
  const groups = groupsWith(table, (held) => held !== last);
  playMelds(table, groups, table.rack.pieces, (melds) =>
    words(`finish ${melds} discard ${last.piece}`).join(" "),
  );
}

/**
 * @param {Table} table
 * @param {Held} held
 * @param {Spot} spot
 */
function add(table, held, { at, across }) {
  const fits = fitsOn(table.view, at, held.piece);
  // What fits is known only from the server's answer, and a steal must not go out as an add.
  const hasJoker = `${held.piece} ${table.view.melds?.[at - 1]?.pieces}`.includes(JOKER);
  if (hasJoker && !fits.length && table.session.pending) return table.say(text.onItsWay, "tip");
  const end = across < END_REACH ? "low" : across > 1 - END_REACH ? "high" : "";
  const aimed = fits.filter((move) => wayOf(move) === end);
  const moves = aimed.length ? aimed : fits;
  if (moves.length <= 1) {
    table.play(moves[0] ?? `add ${at} ${held.piece}`, [held]);
    return;
  }
  table.offer({
    title: layingText.whichWay(table.layout.name(held.piece, table.view)),
    options: moves.map((move) => ({ move, label: table.layout.words.labels[wayOf(move)] })),
    pieces: [held],
  });
}

/**
 * @param {string} move one of `fits`
 * @returns {string} the end that it names, or else its verb
 */
function wayOf(move) {
  const [verb, , end, piece] = words(move);
  return piece ? end : verb;
}

/**
 * Group a hint's melds on the rack, and raise what is to be dropped.
 * @param {Table} table
 * @param {Hint} hint
 */
export function suggest({ rack }, { move }) {
  const [verb, ...rest] = words(move);
  if (verb !== "meld" && verb !== "finish") return;
  const written = (verb === "meld" ? rest : rest.slice(0, -2)).join(" ").split("/");
  const melds = written.map((meld) => piecesOf(meld).join(" "));
  rack.arrange(melds, "");
  const laid = rack.groups.filter((group) => melds.includes(spell(group))).flat();
  rack.selected = verb === "meld" ? laid : rack.pieces.filter((held) => !laid.includes(held));
}
