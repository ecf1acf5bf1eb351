/** Chinchón's part of the table. Nothing is laid before the close, so the piles have the felt. */

import { spanish } from "../cards/card.js";
import { cardText } from "../cards/strings.js";
import { nameOf } from "../telling.js";
import { Felt, Pool, Stock, source } from "../ui/board.js";
import { classes, html } from "../ui/html.js";
import { Tools } from "../ui/rack.js";
import { Name } from "../ui/seat.js";
import { Pieces } from "../ui/sentence.js";
import { can, meldsOf, words } from "../view.js";
import { chinchonText, chinchonWords } from "./strings.js";

/** @import { Held } from "../slots.js" */
/** @import { Layout, Table } from "../table.js" */
/** @typedef {import("../view.js").View & {unmatched?: number, unmatched_after?: Record<string, number>}} View */

/** @param {{table: Table}} props */
function Board({ table }) {
  const { view } = table;
  const piles = html`<${Stock} table=${table} /><${Pool} table=${table} fanned />`;
  return html`
    <${Felt} shape=${view.melds}>
      ${view.melds?.length ? html`<${Showdown} table=${table} />` : piles}
    <//>
    ${view.seat !== null && html`<${Close} table=${table} />`}`;
}

/** @param {{table: Table}} props */
function Showdown({ table: { view, layout } }) {
  const shown = view.sheet.at(-1)?.shown ?? [];
  return shown.map((unmatched, seat) => {
    const groups = [...meldsOf(view, seat), unmatched].filter(Boolean);
    return (
      groups.length > 0 &&
      html`
        <div class="showdown">
          <${Name} name=${nameOf(view, seat)} />
          ${groups.map((cards) => html`<${Pieces} view=${view} layout=${layout} pieces=${cards} />`)}
        </div>`
    );
  });
}

/**
 * The card that closing would discard: the one in hand, or else the server's best.
 * @param {View} view
 * @param {Held[]} cards
 */
const closer = (view, cards) => (cards.length === 1 ? cards[0].piece : words(view.fits?.[0])[1]);

/** @param {{table: Table}} props */
function Close({ table }) {
  /** @type {View} */
  const view = table.view;
  const card = closer(view, table.inHand);
  const after = view.unmatched_after?.[card];
  const total = after ?? view.unmatched;
  const lit = view.fits?.includes(`close ${card}`);
  return html`
    <button class=${classes("pile closing", { lit })} data-spot="close" aria-disabled=${!lit}>
      <b>${chinchonText.close}</b>
      <span>${total !== undefined && chinchonText.unmatched(total)}</span>
      <small>${after !== undefined && chinchonText.without(spanish.name(card))}</small>
    </button>`;
}

/** @type {Layout} */
export const layout = {
  ...spanish,
  rows: 1,
  meldMark: cardText.meldMark,
  Board,
  Controls: Tools,
  words: chinchonWords,
  source,
  revealed: meldsOf,
  badges: () => [],
  terms: () => "",

  prompt(view) {
    if (can(view, "draw")) return chinchonText.toDraw;
    return view.fits?.length ? chinchonText.toClose : chinchonText.toDiscard;
  },

  drop(table, cards, { kind }) {
    /** @type {View} */
    const view = table.view;
    if (kind === "close") {
      // With nothing to close on, the nearest card is tried, so that the server says why not.
      const after = Object.entries(view.unmatched_after ?? {});
      const nearest = after.find(([, total]) => total === view.unmatched)?.[0];
      const card = closer(view, cards) ?? nearest ?? words(view.hand)[0];
      if (card) table.play(`close ${card}`, cards);
    } else if (kind === "pool") {
      if (!cards.length) table.open("discards");
      else if (cards.length > 1) table.say(cardText.oneAtATime, "tip");
      else table.play(`discard ${cards[0].piece}`, cards);
    }
  },
};
