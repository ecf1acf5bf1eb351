/** The part of the table for card Konkan and Hand. */

import { french } from "../cards/card.js";
import { badges, Controls, prompt } from "../laying/controls.js";
import { drop, finish, lastPiece, suggest } from "../laying/moves.js";
import { Zone } from "../laying/zone.js";
import { Pool, Stock, source } from "../ui/board.js";
import { classes, html, Icon } from "../ui/html.js";
import { can } from "../view.js";
import { konkanText, konkanWords } from "./strings.js";

/** @import { Layout, Table } from "../table.js" */

/** @param {{table: Table}} props */
function Board({ table }) {
  const lit = can(table.view, "finish") && lastPiece(table);
  return html`
    <${Zone} table=${table} />
    <div class="piles">
      <${Stock} table=${table} />
      <${Pool} table=${table} fanned />
      <button class=${classes("pile cap", { lit })} data-spot="cap">
        <span class="top"><${Icon} name="out" /></span>
        <small>${konkanText.goOut}</small>
      </button>
    </div>`;
}

/** @type {Layout} */
export const layout = {
  ...french,
  Board,
  Controls,
  words: konkanWords,
  badges,
  source,
  suggest,
  terms: () => "",

  prompt(view) {
    const owes = view.taken && !can(view, "discard");
    return owes ? konkanText.owed : prompt(view, konkanWords.labels);
  },

  drop(table, cards, spot) {
    const last = lastPiece(table);
    if (cards.length === 1 || spot.kind !== "cap") drop(table, cards, spot);
    else if (last) finish(table, last);
    else table.say(konkanText.aboutGoingOut, "tip");
  },
};
