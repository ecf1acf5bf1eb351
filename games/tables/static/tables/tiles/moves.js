/** From a gesture to a move. What is legal comes from the server, and so does every refusal. */

import { spell } from "../slots.js";
import { tileText } from "../strings.js";
import { can, words } from "../view.js";
import { name } from "./tile.js";

/** @import { Spot } from "../gestures.js" */
/** @import { Held } from "../slots.js" */
/** @import { Table } from "../table.js" */
/** @import { View } from "../view.js" */

/** A drop within this share of a run's length from one end means that end. */
const END_REACH = 0.35;

/**
 * The move that fetches a tile from a spot.
 * @param {View} view
 * @param {Spot} spot
 */
export function source(view, { kind }) {
  if (kind === "stock") return { move: "draw", piece: null };
  const top = words(view.discards).at(-1);
  return kind === "pool" && top && can(view, "draw") ? { move: "take", piece: top } : null;
}

/**
 * The server's moves that put a piece on a meld.
 * @param {View} view
 * @param {number} number the meld's, from 1
 * @param {string} piece
 */
export const fitsOn = (view, number, piece) =>
  (view.fits ?? []).filter((move) => words(move)[1] === `${number}` && move.endsWith(` ${piece}`));

/**
 * The rack's groups, as they would be without some tiles.
 * @param {Table} table
 * @param {(held: Held) => boolean} kept
 */
export const groupsWith = (table, kept) =>
  table.rack.groups.map((group) => group.filter(kept)).filter((group) => group.length);

/** @param {Table} table */
export const meldsOnRack = (table) =>
  table.rack.groups.filter((group) => table.scales.of(spell(group)));

/**
 * @param {Table} table
 * @param {Held[]} tiles
 * @param {Spot} spot
 */
export function drop(table, tiles, spot) {
  const { view } = table;
  const [tile] = tiles;
  const onTable = spot.kind === "zone" || spot.kind === "meld";
  if (!tile) {
    if (spot.kind === "pool") table.open("discards");
    if (spot.kind === "cap" && view.joker) {
      table.say(tileText.aboutCap(name(view.joker, view)), "tip");
    }
  } else if (tiles.length > 1) {
    if (onTable) lay(table, tiles);
    else table.say(tileText.oneAtATime, "tip");
  } else if (spot.kind === "meld") add(table, tile, spot);
  else if (spot.kind === "zone") table.say(tileText.pickAGroup, "tip");
  else if (spot.kind === "pool") table.play(`discard ${tile.piece}`, tiles);
  else if (spot.kind === "cap") finish(table, tile);
}

/**
 * Tiles from several groups are several melds, unless none of those parts is a meld.
 * @param {Table} table
 * @param {Held[]} tiles
 */
export function lay(table, tiles) {
  const parts = groupsWith(table, (held) => tiles.includes(held));
  table.playWeighed([tiles, ...parts], tiles, () => {
    const known = parts.filter((part) => table.scales.of(spell(part)));
    const apart = known.length === parts.length || (known.length && !table.scales.of(spell(tiles)));
    return `meld ${table.asLaid(apart ? parts : [tiles])}`;
  });
}

/**
 * @param {Table} table
 * @param {Held} last
 */
function finish(table, last) {
  const groups = groupsWith(table, (held) => held !== last);
  table.playWeighed(groups, table.rack.pieces, () =>
    words(`finish ${table.asLaid(groups)} discard ${last.piece}`).join(" "),
  );
}

/**
 * @param {Table} table
 * @param {Held} tile
 * @param {Spot} spot
 */
function add(table, tile, { at, across }) {
  const fits = fitsOn(table.view, at, tile.piece);
  const end = across < END_REACH ? "low" : across > 1 - END_REACH ? "high" : "";
  const aimed = fits.filter((move) => wayOf(move) === end);
  const moves = aimed.length ? aimed : fits;
  if (moves.length <= 1) {
    table.play(moves[0] ?? `add ${at} ${tile.piece}`, [tile]);
    return;
  }
  table.offer({
    title: tileText.whichWay(name(tile.piece, table.view)),
    options: moves.map((move) => ({ move, label: tileText.ways[wayOf(move)] })),
    pieces: [tile],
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
 * Show the bot's move: in words, and by raising its tiles.
 * @param {Table} table
 */
export async function hint(table) {
  const { seq } = table.view;
  const { ok, body } = await table.request("GET", "hint");
  if (!ok || table.view.seq !== seq) return;
  const [verb, ...rest] = words(body.move);
  const last = rest.at(-1) ?? "";
  if (verb === "choose") return table.say(tileText.choices[last][0], "tip");
  if (verb === "meld" || verb === "finish") {
    const melds = (verb === "meld" ? rest : rest.slice(0, -2)).join(" ").split("/");
    table.rack.arrange(melds, "");
    const laid = table.rack.groups.filter((group) => melds.some((m) => m.trim() === spell(group)));
    const loose = table.rack.pieces.filter((held) => !laid.flat().includes(held));
    table.rack.selected = verb === "meld" ? laid.flat() : loose;
  } else {
    table.rack.select(last);
  }
  table.say(tileText.hints[verb](last && name(last, table.view)), "tip");
}
