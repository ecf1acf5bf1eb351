/** What lies on the table: the drop zone, the draw pile, the pool and the Cap. */

import { tileText } from "../strings.js";
import { classes, html } from "../ui/html.js";
import { can, words } from "../view.js";
import { meldsOnRack } from "./moves.js";
import { Tile } from "./tile.js";
import { Zone } from "./zone.js";

/** @import { Table } from "../table.js" */

/** More than the widest pool has room for. */
const OLDER_SHOWN = 40;

/** @param {{table: Table}} props */
export function Board({ table }) {
  return html`
    <${Zone} table=${table} />
    <div class="piles">
      <${Stock} table=${table} />
      <${Pool} table=${table} />
      <${Cap} table=${table} />
    </div>
    ${can(table.view, "choose") && html`<${ForceKonkan} table=${table} />`}`;
}

/** @param {{table: Table}} props */
function Stock({ table: { view } }) {
  const left = view.stock_left;
  return html`
    <button class=${classes("pile stock", { lit: can(view, "draw"), bare: left === 0 })}
      data-spot="stock" aria-label=${tileText.stockLabel(left ?? 0)}>
      <span class="top"><${Tile} piece=${null} view=${view} /><b>${left}</b></span>
      <small>${tileText.stock}</small>
    </button>`;
}

/** @param {{table: Table}} props */
function Pool({ table: { view, inHand, drawing } }) {
  const thrown = words(view.discards);
  const [top, ...older] = [...thrown].reverse();
  const throwing = inHand.length === 1 && can(view, "discard");
  const taking = can(view, "take");
  const state = { lit: throwing || taking, emptied: drawing?.piece };
  return html`
    <button class=${classes("pile pool", state)} data-spot="pool" data-top=${top ?? ""}>
      <span class="older" aria-hidden="true">
        ${older.slice(0, OLDER_SHOWN).map((piece) => html`<${Tile} piece=${piece} view=${view} />`)}
      </span>
      <span class="top">
        ${top && html`<${Tile} key=${thrown.length} piece=${top} view=${view} />`}
      </span>
      <small>${taking ? tileText.take : throwing ? tileText.throw : tileText.pool}</small>
    </button>`;
}

/** @param {{table: Table}} props */
function Cap({ table }) {
  const { view, rack } = table;
  const lit = can(view, "finish") && rack.pieces.length - meldsOnRack(table).flat().length === 1;
  return html`
    <button class=${classes("pile cap", { lit })} data-spot="cap">
      <span class="top">${view.cap && html`<${Tile} piece=${view.cap} view=${view} />`}</span>
      <small>${lit ? tileText.finish : tileText.cap}</small>
    </button>`;
}

/**
 * Not a dialog: the choice is made by looking at the rack, and by arranging it.
 * @param {{table: Table}} props
 */
function ForceKonkan({ table }) {
  return html`
    <section class="forced">
      <p>${tileText.forced}</p>
      <div class="answers">
        ${Object.entries(tileText.choices).map(
          ([word, [label, meaning]]) => html`
            <button class="action" onClick=${() => table.play(`choose ${word}`)}>
              ${label}<small class="meaning">${meaning}</small>
            </button>`,
        )}
      </div>
    </section>`;
}
