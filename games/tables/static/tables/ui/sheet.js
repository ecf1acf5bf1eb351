/** The score sheet: between rounds, on request, and with the match's result. */

import { useEffect, useState } from "preact/hooks";
import { audit } from "../entropy.js";
import { text } from "../strings.js";
import { homeSide, seatsOf, sidesInOrder, words } from "../view.js";
import { html, Icon } from "./html.js";
import { Modal } from "./modal.js";
import { Clock, nameOf } from "./seat.js";

/** @import { Table } from "../table.js" */
/** @import { SheetLine, View } from "../view.js" */
/** @import { PanelProps } from "./dialogs.js" */

/**
 * @param {View} view
 * @param {number} side
 */
const members = (view, side) => text.pair(seatsOf(view, side).map((n) => view.players[n].name));

/**
 * @param {View} view
 * @param {number} side
 */
export function sideName(view, side) {
  if (view.seat === null || view.totals.length > 2) return members(view, side);
  return side === homeSide(view) ? text.us : text.them;
}

/** @param {PanelProps} props */
export function Sheet({ table, dismiss }) {
  const last = table.view.sheet.at(-1);
  return html`
    <${Modal} title=${text.sheet} kind="scores" dismiss=${dismiss}>
      <div class="story">
        ${last ? html`<${Payments} table=${table} line=${last} />` : html`<p>${text.sheetEmpty}</p>`}
      </div>
      <${Rounds} view=${table.view} />
    <//>`;
}

/** @param {PanelProps} props */
export function RoundEnd({ table, dismiss }) {
  const { view } = table;
  const line = view.sheet[view.sheet.length - 1];
  const next = text.upNext[line.next];
  const title =
    line.finisher === null ? text.cancelled : text.finished(nameOf(view, line.finisher));
  return html`
    <${Modal} title=${title} kind="scores" dismiss=${dismiss}>
      <div class="story">
        <${Payments} table=${table} line=${line} />
        ${next && html`<p>${next}</p>`}
        <p class="next-deal">${text.nextDeal} <${Clock} table=${table} /></p>
      </div>
      <${Rounds} view=${view} />
    <//>`;
}

/** @param {PanelProps} props */
export function Result({ table, dismiss }) {
  const { view } = table;
  const [found, setFound] = useState("");
  useEffect(() => {
    if (view.seat !== null) audit(view.table, view.seat).then(setFound);
  }, [view.table, view.seat]);
  const last = view.sheet.at(-1);
  const onward = view.seat === null ? "/" : `/after/${view.table}`;
  return html`
    <${Modal} title=${verdict(view)} kind="scores result" dismiss=${dismiss}>
      <div class="story">
        ${last && html`<${Payments} table=${table} line=${last} />`}
        ${found && html`<p class="audit is-${found}"><${Icon} name="tea" />${text.audits[found]}</p>`}
      </div>
      <${Rounds} view=${view} />
      <div class="answers">
        <button class="action" onClick=${dismiss}>${text.seeTable}</button>
        <a class="action main" href=${onward}>${text.onward}</a>
      </div>
    <//>`;
}

/** @param {View} view */
function verdict(view) {
  const winners = view.winners ?? [];
  if (!winners.length) return view.sheet.at(-1)?.next === "over" ? text.drawn : text.abandoned;
  if (view.seat === null) return text.winners(text.list(winners.map((n) => members(view, n))));
  return winners.includes(homeSide(view)) ? text.won : text.lost;
}

/** @param {{table: Table, line: SheetLine}} props */
function Payments({ table: { view, layout }, line }) {
  // The Antiques' face is known only for the round that is still on the table.
  const terms = view.turn === null ? view : { ...view, joker: undefined };
  const payers = [...line.points.keys()].filter((seat) => line.points[seat]);
  return payers.map(
    (seat) => html`
      <div class="payment">
        <bdi>${view.players[seat].name}</bdi><b>${text.pays(line.points[seat])}</b>
        <div class="spread">
          ${words(line.shown[seat]).map(
            (piece) => html`<${layout.Piece} piece=${piece} view=${terms} />`,
          )}
        </div>
      </div>`,
  );
}

/** @param {{view: View}} props */
function Rounds({ view }) {
  const sides = sidesInOrder(view);
  const rows = view.sheet.map((line, number) => {
    const gains = sides.map(
      (side) => line.totals[side] - (view.sheet[number - 1]?.totals[side] ?? 0),
    );
    return html`
      <tr>
        <th scope="row">${line.round}</th>
        <td class="ending">
          <bdi>${line.finisher !== null && nameOf(view, line.finisher)}</bdi>
          ${line.ending !== "normal" && html`<i>${text.endings[line.ending]}</i>`}
        </td>
        ${gains.map((gain) => html`<td>${gain || "–"}</td>`)}
      </tr>`;
  });
  return html`
    <table class="rounds">
      <thead>
        <tr>
          <th>${text.sheetRound}</th>
          <th class="ending">${text.sheetEnding}</th>
          ${sides.map((side) => html`<th><bdi>${sideName(view, side)}</bdi></th>`)}
        </tr>
      </thead>
      <tbody>${rows}</tbody>
      <tfoot>
        <tr>
          <th colspan="2" scope="row">${text.total}</th>
          ${sides.map((side) => html`<td>${view.totals[side]}</td>`)}
        </tr>
      </tfoot>
    </table>`;
}
