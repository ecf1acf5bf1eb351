/** Everyone's melds, side by side; the player's own are the draft. */

import { text } from "../strings.js";
import { nameOf } from "../telling.js";
import { Felt } from "../ui/board.js";
import { classes, html } from "../ui/html.js";
import { Name } from "../ui/seat.js";
import { Pieces } from "../ui/sentence.js";
import { meldsOf, words } from "../view.js";
import { draftOf } from "./draft.js";
import { Card, name } from "./faces.js";
import { spelled } from "./moves.js";
import { conquianText } from "./strings.js";

/** @import { Table } from "../table.js" */
/** @import { View } from "./draft.js" */

/** @param {{table: Table}} props */
export function Melds({ table }) {
  const { view, layout } = table;
  const count = view.players.length;
  // From left to right, as they sit.
  const seats = view.players.map((_, step) => ((view.seat ?? 0) + count - 1 - step) % count);
  const others = seats.filter((seat) => seat !== view.seat);
  const shape = JSON.stringify([view.melds, spelled(table)]);
  return html`
    <${Felt} shape=${shape}>
      <div class="rivals">
        ${others.map((seat) => {
          const melds = meldsOf(view, seat);
          return html`
            <section class=${classes("holding", { marked: hasMelded(table, seat) })} data-seat=${seat}>
              <${Progress} view=${view} who=${nameOf(view, seat)} down=${melds.flatMap(words).length} />
              ${melds.map((meld) => html`<${Pieces} view=${view} layout=${layout} pieces=${meld} />`)}
            </section>`;
        })}
      </div>
      ${view.seat !== null && html`<${Own} table=${table} />`}
    <//>`;
}

/**
 * @param {Table} table
 * @param {number} seat
 */
const hasMelded = ({ session }, seat) =>
  session.trail.some(({ by, did }) => by === seat && did.startsWith("table"));

/** @param {{view: View, who: string, down: number}} props */
function Progress({ view: { goal = 0 }, who, down }) {
  return html`
    <div class="progress">
      <${Name} name=${who} />
      ${
        goal > 0 &&
        html`<span class="goal" style=${{ "--down": down, "--goal": goal }} />
          <b dir="ltr">${conquianText.progress(down, goal)}</b>`
      }
    </div>`;
}

/** @param {{table: Table}} props */
function Own({ table }) {
  const { view, scales, inHand, drawing } = table;
  const draft = draftOf(table);
  const { cards, picked } = draft;
  const lit = inHand.length || picked.length || drawing;
  const groups = draft.groups.map((group) => {
    const pieces = group.join(" ");
    const wrong = draft.isChanged && !scales.of(pieces);
    const label = text.list([...group.map(name), ...(wrong ? [conquianText.notAMeld] : [])]);
    return html`
      <div class=${classes("meld ours", { wrong })} role="group" aria-label=${label}
        data-pieces=${pieces}>
        ${group.map((card) => {
          const state = { unsent: !draft.isDown(card), lifted: drawing?.piece === card };
          return html`
            <button key=${card} class=${classes("laid", state)} data-spot="card" data-piece=${card}
              data-at=${cards.indexOf(card)} aria-pressed=${picked.includes(card)}>
              <${Card} piece=${card} />
            </button>`;
        })}
      </div>`;
  });
  return html`
    <section class="holding own" data-seat=${view.seat}>
      <${Progress} view=${view} who=${conquianText.yourMelds} down=${cards.length} />
      ${groups}
      ${
        view.turn !== null &&
        html`<button class=${classes("new-meld", { lit })} data-spot="new">
          ${conquianText.newMeld}
        </button>`
      }
    </section>`;
}
