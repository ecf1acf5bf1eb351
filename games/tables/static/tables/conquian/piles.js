/** The stock, the dead cards, the face-up card, and the answers to it. */

import { isolated } from "../strings.js";
import { Stock } from "../ui/board.js";
import { classes, html } from "../ui/html.js";
import { nameParts } from "../ui/seat.js";
import { can } from "../view.js";
import { dead, draftOf, faceUp } from "./draft.js";
import { Card } from "./faces.js";
import { spelled } from "./moves.js";
import { conquianText } from "./strings.js";

/** @import { Table } from "../table.js" */
/** @import { View } from "./draft.js" */

/** @param {{table: Table}} props */
export function Piles({ table }) {
  return html`
    <div class="piles">
      <${Stock} table=${table} />
      <${Dead} table=${table} />
      <${Offer} table=${table} />
      ${table.view.seat !== null && html`<${Answers} table=${table} />`}
    </div>`;
}

/** @param {{table: Table}} props */
function Dead({ table: { view, layout, inHand } }) {
  const cards = dead(view);
  // A forced card still lies face up, so the discard that accepts it as it fits goes here.
  const lit = view.phase === "forced" && can(view, "discard") && inHand.length === 1;
  return html`
    <button class=${classes("pile dead", { lit })} data-spot="dead"
      aria-description=${layout.words.labels.discards}>
      <span class="older" aria-hidden="true">${cards.map((card) => html`<${Card} piece=${card} />`)}</span>
      <small>${lit ? layout.words.labels.throw : conquianText.dead(cards.length)}</small>
    </button>`;
}

/** @param {{table: Table}} props */
function Offer({ table }) {
  /** @type {View} */
  const view = table.view;
  const { cards, picked } = draftOf(table);
  const card = faceUp(view);
  const moved = card && cards.includes(card);
  const throwing = !card && can(view, "discard");
  const state = {
    lit: throwing ? table.inHand.length === 1 : can(view, "table") && !moved,
    marked: Boolean(card && table.session.news),
    emptied: moved || (card && table.drawing?.piece === card),
  };
  const by = card ? view.offered_by : undefined;
  const { lead, head, tail = "" } = nameParts(view.players[by ?? 0].name);
  const from = by !== undefined && by !== view.seat && isolated(lead ? head.trim() : head + tail);
  const about = by === view.seat ? conquianText.offeredByYou : conquianText.faceUp;
  const idle = throwing ? table.layout.words.labels.throw : about;
  return html`
    <button class=${classes("pile offer", state)} data-spot="pool" data-top=${card ?? ""}
      aria-pressed=${Boolean(card && picked.includes(card))}>
      <span class="top">${card && html`<${Card} key=${card} piece=${card} />`}</span>
      <small>${from ? conquianText.offeredBy(from) : idle}</small>
    </button>`;
}

/** @param {{table: Table}} props */
function Answers({ table }) {
  const { view, scales } = table;
  const { offer, cards } = draftOf(table);
  const melds = spelled(table);
  /**
   * The second half of a double tap is ignored: it would answer the next card unseen.
   * @param {string} verb
   * @param {{move?: string, on?: boolean, main?: boolean}} [how]
   */
  const answer = (verb, { move = verb, on = true, main = false } = {}) => html`
    <button key=${verb} data-verb=${verb}
      class=${classes("action", { main })} disabled=${!on || !can(view, verb)}
      onClick=${(/** @type {MouseEvent} */ event) => event.detail < 2 && table.play(move)}>
      ${conquianText.answers[verb]}
    </button>`;
  const on = Boolean(offer && cards.includes(offer));
  const main = on && melds.every((meld) => scales.of(meld));
  return html`
    <div class="answers">
      ${
        can(view, "force")
          ? [answer("force", { main: true }), answer("allow")]
          : [answer("table", { move: `table ${melds.join(" / ")}`, on, main }), answer("pass")]
      }
    </div>`;
}
