/** Conquian's part of the table. */

import { spanish } from "../cards/card.js";
import { cardText } from "../cards/strings.js";
import { foresee } from "../foresight.js";
import { html } from "../ui/html.js";
import { Tool, Tools } from "../ui/rack.js";
import { meldsOf, words } from "../view.js";
import { dead, draftOf } from "./draft.js";
import { Card, Faces, name, reword } from "./faces.js";
import { Melds } from "./melds.js";
import { drop, workbench } from "./moves.js";
import { Piles } from "./piles.js";
import { conquianText, conquianWords } from "./strings.js";

/** @import { Layout, Table } from "../table.js" */

/** @param {{table: Table}} props */
function Controls({ table }) {
  const draft = draftOf(table);
  function undo() {
    draft.undo();
    table.changed();
  }
  return html`
    <${Tools} table=${table}><${Tool} kind="undo" on=${draft.isChanged} act=${undo} /><//>`;
}

/** @type {Layout} */
export const layout = {
  Board: ({ table }) => html`<${Melds} table=${table} /><${Piles} table=${table} />`,
  Controls,
  Settings: Faces,
  Piece: Card,
  name,
  notation: spanish.notation,
  words: conquianWords,
  meldMark: cardText.meldMark,
  reword,
  drop,
  workbench,
  dead,
  revealed: meldsOf,
  badges: () => [],
  prompt: (view) => conquianText.prompts[view.phase],
  clock: (view) => (view.phase === "play" ? "throw" : "draw"),
  source: () => null,
  terms: () => "",

  // A draft is on the table already, and a discard is the next card on offer.
  foresee(view, move) {
    if (!move.startsWith("discard")) return view;
    const next = foresee(view, move);
    if (next === view || view.phase !== "play") return { ...view, hand: next.hand };
    return { ...next, phase: "draw", offered_by: view.seat };
  },

  suggest(table, { move, partners }) {
    draftOf(table).hinted = { seq: table.view.seq, cards: words(partners) };
    if (!move.startsWith("discard")) table.rack.selected = [];
  },
};
