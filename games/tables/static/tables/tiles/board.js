/** What lies on the table: the drop zone, the draw pile, the pool and the Cap. */

import { lastPiece } from "../laying/moves.js";
import { Zone } from "../laying/zone.js";
import { Pool, Stock } from "../ui/board.js";
import { classes, html } from "../ui/html.js";
import { can } from "../view.js";
import { tileText } from "./strings.js";
import { Tile } from "./tile.js";

/** @import { Table } from "../table.js" */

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
function Cap({ table }) {
  const { view } = table;
  const lit = can(view, "finish") && lastPiece(table);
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
