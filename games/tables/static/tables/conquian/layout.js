/** Conquian's part of the table. */

import { cardStyles, spanish } from "../cards/card.js";
import { cardText } from "../cards/strings.js";
import { html } from "../ui/html.js";
import { Tool, Tools } from "../ui/tools.js";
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
  styles: [...cardStyles, import.meta.resolve("./melds.css"), import.meta.resolve("./piles.css")],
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

  suggest(table, { move, partners }) {
    draftOf(table).hinted = { seq: table.view.seq, cards: words(partners) };
    if (!move.startsWith("discard")) table.rack.selected = [];
  },
};
