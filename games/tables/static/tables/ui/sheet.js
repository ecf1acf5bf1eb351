/** The score sheet: between rounds, on request, and with the match's result. */

import { useEffect, useState } from "preact/hooks";
import { audit } from "../entropy.js";
import { text } from "../strings.js";
import { ending, nameOf, sideName, verdict } from "../telling.js";
import { sidesInOrder } from "../view.js";
import { html, Icon, Modal } from "./html.js";
import { Clock, Name, useTicks } from "./seat.js";
import { Pieces } from "./sentence.js";

/** @import { Layout, Table } from "../table.js" */
/** @import { SheetLine, View } from "../view.js" */
/** @import { PanelProps } from "./dialogs.js" */

/** @param {PanelProps} props */
export function Sheet({ table, dismiss }) {
  const last = table.view.sheet.at(-1);
  return html`
    <${Modal} title=${text.sheet} kind="scores" dismiss=${dismiss}>
      <div class="story">
        ${last ? html`<${Payments} table=${table} line=${last} />` : html`<p>${text.sheetEmpty}</p>`}
      </div>
      <${Rounds} view=${table.view} layout=${table.layout} />
    <//>`;
}

/** @param {PanelProps} props */
export function RoundEnd({ table, dismiss }) {
  const { view } = table;
  const line = view.sheet[view.sheet.length - 1];
  const next = text.upNext[line.next];
  return html`
    <${Modal} title=${ending(view, table.layout)} kind="scores" dismiss=${dismiss}>
      <div class="story">
        <${Payments} table=${table} line=${line} />
        ${next && html`<p>${next}</p>`}
        <${NextDeal} table=${table} />
      </div>
      <${Rounds} view=${view} layout=${table.layout} />
    <//>`;
}

/** @param {{table: Table}} props */
function NextDeal({ table }) {
  useTicks();
  const { view, session } = table;
  if (view.paused) return html`<p class="next-deal">${text.paused}</p>`;
  if (view.twin && !session.countdown.left)
    return html`<p class="next-deal">${text.awaitingTwin}</p>`;
  return html`<p class="next-deal">${text.nextDeal} <${Clock} table=${table} /></p>`;
}

/** @param {PanelProps} props */
export function Result({ table, dismiss }) {
  const { view } = table;
  const [found, setFound] = useState("");
  useEffect(() => {
    if (view.seat !== null && !view.aborted) audit(view.table).then(setFound);
  }, [view.table, view.seat]);
  const last = view.sheet.at(-1);
  const usual = [view.seat === null ? "/" : `/after/${view.table}`, text.onward];
  const [href, onward] =
    view.mode === "tournament" ? [`/events/at/${view.table}`, text.toTournament] : usual;
  return html`
    <${Modal} title=${verdict(view)} kind="scores result" dismiss=${dismiss}>
      <div class="story">
        ${view.aborted ? html`<p>${text.aboutAborted}</p>` : last && html`<${Payments} table=${table} line=${last} />`}
        ${
          view.twin &&
          !view.aborted &&
          html`<p>${text.aboutTwin} <a href="/t/${view.twin}/replay">${text.otherTable}</a></p>`
        }
        ${found && html`<p class="audit is-${found}"><${Icon} name="tea" />${text.audits[found]}</p>`}
      </div>
      <${Rounds} view=${view} layout=${table.layout} />
      <div class="answers">
        <button class="action" onClick=${dismiss}>${text.seeTable}</button>
        <a class="action" href="/t/${view.table}/replay">${text.replay}</a>
        <a class="action main" href=${href}>${onward}</a>
      </div>
    <//>`;
}

/** @param {{table: Table, line: SheetLine}} props */
function Payments({ table: { view, layout }, line }) {
  // The Antiques' face and the melds are known only for the round that is still on the table.
  const current = view.turn === null;
  const terms = current ? view : { ...view, joker: undefined };
  /** @param {string} pieces */
  const drawn = (pieces) => html`<${Pieces} view=${terms} layout=${layout} pieces=${pieces} />`;
  return line.points.map((points, seat) => {
    const melds = (current && layout.revealed?.(view, seat)) || [];
    const counted = line.shown[seat];
    if (!points && !melds.length) return null;
    return html`
      <div class="payment">
        <${Name} name=${nameOf(view, seat)} /><b><bdi>${layout.words.points(points)}</bdi></b>
        <div class="spread">
          ${melds.map(drawn)}${counted && html`<span class="counted">${drawn(counted)}</span>`}
        </div>
      </div>`;
  });
}

/** @param {{view: View, layout: Layout}} props */
function Rounds({ view, layout }) {
  const { aim, endings, labels } = layout.words;
  const sides = sidesInOrder(view);
  const rows = view.sheet.map((line, number) => {
    const gains = sides.map(
      (side) => line.totals[side] - (view.sheet[number - 1]?.totals[side] ?? 0),
    );
    return html`
      <tr>
        <th scope="row">${line.round}</th>
        <td class="ending">
          ${line.finisher !== null && html`<${Name} name=${nameOf(view, line.finisher)} />`}
          ${endings[line.ending] && html`<i>${endings[line.ending]}</i>`}
        </td>
        ${gains.map((gain) => html`<td><bdi>${gain || "–"}</bdi></td>`)}
      </tr>`;
  });
  return html`
    <table class="rounds" data-sides=${sides.length}>
      <caption>${aim(view)}</caption>
      <thead>
        <tr>
          <th>${text.sheetRound}</th>
          <th class="ending">${labels.ending}</th>
          ${sides.map((side) => html`<th><${Name} name=${sideName(view, side)} /></th>`)}
        </tr>
      </thead>
      <tbody>${rows}</tbody>
      <tfoot>
        <tr>
          <th colspan="2" scope="row">${text.total}</th>
          ${sides.map((side) => html`<td><bdi>${view.totals[side]}</bdi></td>`)}
        </tr>
      </tfoot>
    </table>`;
}
