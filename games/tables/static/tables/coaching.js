/** The table with a coach: a panel beside the play, and a way to point at things. */

import { mountTable } from "./mount.js";
import { words } from "./view.js";

/** @import { ComponentType } from "preact" */
/** @import { Refusal } from "./session.js" */
/** @import { Table } from "./table.js" */
/** @import { View } from "./view.js" */

/**
 * @typedef {object} Coach
 * @property {ComponentType<{table: Table}>} Panel drawn with the table, and at `table.changed()`
 * @property {(table: Table, before: View | null) => void} [moved] `before` is null at first
 * @property {(table: Table, refusal: Refusal) => void} [refused]
 * @property {(table: Table, move: string) => boolean} [allows] false keeps it from being sent
 * @property {(table: Table) => {pieces?: string, places?: string}} [points] asked at each drawing
 */

/** Any other place is a `data-spot`, with its `data-at` after a colon: `pool`, `meld:2`. */
const PLACES = /** @type {Record<string, string>} */ ({
  rack: ".rack",
  sort: ".circle",
  lay: ".tool.is-lay",
  undo: ".tool.is-undo",
  hint: ".tool.is-hint",
  totals: ".totals",
  answers: ".piles .answers, .forced",
});

/** @param {string} place */
function selector(place) {
  const [kind, at] = place.split(":");
  if (kind === "seat") return `.seat[data-seat="${at}"]`;
  return PLACES[kind] ?? `[data-spot="${kind}"]${at ? `[data-at="${at}"]` : ""}`;
}

/** @param {{pieces?: string, places?: string}} targets */
function point({ pieces, places }) {
  const all = (/** @type {string} */ wanted) => [...document.querySelectorAll(wanted)];
  const pointed = new Set(words(places).flatMap((place) => all(selector(place))));
  for (const piece of words(pieces)) {
    const twin = all(`[data-held="${piece}"] > *`).find((each) => !pointed.has(each));
    if (twin) pointed.add(twin);
  }
  for (const each of [...all("[data-pointed]"), ...pointed]) {
    each.toggleAttribute("data-pointed", pointed.has(each));
  }
}

/** @param {Coach} coach */
export async function mountCoached(coach) {
  const table = await mountTable();
  table.Panel = coach.Panel;
  table.watchers.push({
    moved: (before) => coach.moved?.(table, before),
    refused: (refusal) => coach.refused?.(table, refusal),
    allows: (move) => coach.allows?.(table, move) ?? true,
    painted: () => point(coach.points?.(table) ?? {}),
  });
  table.start();
  return table;
}
