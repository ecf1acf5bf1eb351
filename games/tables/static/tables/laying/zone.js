/** The drop zone, with every meld on the table. */

import { text } from "../strings.js";
import { Felt } from "../ui/board.js";
import { classes, html, Icon } from "../ui/html.js";
import { can, homeSide, piecesOf, words } from "../view.js";
import { fitsOn } from "./moves.js";
import { layingText } from "./strings.js";

/** @import { Table } from "../table.js" */
/** @import { Meld } from "../view.js" */

/** @param {{table: Table}} props */
export function Zone({ table }) {
  const { view, inHand } = table;
  const melds = view.melds ?? [];
  const lit = inHand.length > 1 && can(view, "meld");
  const short = melds.filter((meld) => meld.provisional);
  const value = short.reduce((sum, meld) => sum + (meld.value ?? 0), 0);
  const marked = justPlayed(table);
  const over = html`
    ${!melds.length && html`<p class="vacant"><${Icon} name="tea" />${layingText.zone}</p>`}
    ${lit && html`<button class="for-keys">${layingText.layHere}</button>`}`;
  return html`
    <${Felt} shape=${view.melds} lit=${lit} over=${over}>
      ${melds.map(
        (meld, place) =>
          html`<${Laid} table=${table} meld=${meld} number=${place + 1}
            marked=${marked(place + 1)} />`,
      )}
      ${
        short.length > 0 &&
        html`<p class="shortfall">${layingText.short(value, view.bar ?? value)}</p>`
      }
    <//>`;
}

/**
 * @param {Table} table
 * @returns {(number: number) => boolean} whether the last turn made or changed that meld
 */
function justPlayed({ session: { view, trail } }) {
  const moves = trail.map(({ did }) => words(did));
  const changed = moves.filter(([verb]) => verb === "add" || verb === "swap").map(([, at]) => at);
  const laid = moves.reduce((count, [verb, ...rest]) => {
    if (verb === "undo") return 0;
    return verb === "meld" ? count + rest.join(" ").split("/").length : count;
  }, 0);
  return (number) => changed.includes(`${number}`) || number > (view.melds?.length ?? 0) - laid;
}

/** @param {{table: Table, meld: Meld, number: number, marked: boolean}} props */
function Laid({ table: { view, layout, inHand }, meld, number, marked }) {
  const pieces = piecesOf(meld.pieces);
  const state = {
    ours: view.sides[meld.seat] === homeSide(view),
    provisional: meld.provisional,
    marked: marked && !meld.provisional,
    lit: inHand.length === 1 && fitsOn(view, number, inHand[0].piece).length,
  };
  /** @param {string} end */
  const lock = (end) =>
    meld.closed?.includes(end) && html`<span class="lock" title=${text.closedEnd} />`;
  const spoken = meld.closed ? [text.closedEnd, text.meld(number)] : [text.meld(number)];
  return html`
    <button class=${classes("meld", state)} data-spot="meld" data-at=${number}
      data-pieces=${meld.pieces}>
      ${lock("low")}
      ${pieces.map((piece) => html`<${layout.Piece} piece=${piece} view=${view} />`)}
      ${lock("high")}
      <span class="visually-hidden">${text.list(spoken)}</span>
    </button>`;
}
