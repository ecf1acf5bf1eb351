/** The replay: one frame of the match on the table's own layout. */

import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { Table } from "../table.js";
import { nameOf, sideName } from "../telling.js";
import { classes, html } from "../ui/html.js";
import { Name, Seat } from "../ui/seat.js";
import { sidesInOrder, words } from "../view.js";
import { frameAt, inOrder } from "./match.js";
import { gained, narrate, outcome } from "./narration.js";
import { dealName, Trouble, Waiting } from "./parts.js";
import { Move } from "./review/slips.js";
import { replayText } from "./strings.js";
import { Transport } from "./transport.js";

/** @import { Film, Frame, Match } from "./match.js" */
/** @import { Place } from "./place.js" */

/** @typedef {{match: Match, place: Place, film: Film, index: number}} Shown */
/** @typedef {{currentTarget: HTMLSelectElement}} Picked */

/** @param {{match: Match, place: Place}} props */
export function Player({ match, place }) {
  if (!match.open.frames.length) return html`<p class="loading">${replayText.undealt}</p>`;
  const found = match.film(place.now.seat);
  const film = typeof found === "string" ? match.open : found;
  const shown = { match, place, film, index: frameAt(film, place.now.at) };
  const waiting = html`<${Waiting}>${replayText.loading}<//>`;
  return html`
    <${Pickers} ...${shown} />
    ${
      found === film
        ? html`<${Position} ...${shown} />`
        : html`<div class="loading">${found === "failed" ? html`<${Trouble} />` : waiting}</div>`
    }
    <${Transport} ...${shown} />`;
}

/** @param {Shown} props */
function Pickers({ match: { view: own }, place, film, index }) {
  const { view, deal } = film.frames[index];
  /** @param {Picked} event */
  const jump = ({ currentTarget: { value } }) =>
    place.go({ at: film.frames[film.deals[Number(value)].start].entry });
  /** @param {Picked} event */
  const look = ({ currentTarget: { value } }) => place.go({ seat: value ? Number(value) : null });
  return html`
    <div class="pickers">
      <select aria-label=${replayText.jump} value=${deal} onChange=${jump}>
        ${film.deals.map((_, each) => html`<option value=${each}>${dealName(film, each)}</option>`)}
      </select>
      <select aria-label=${replayText.viewpoint} value=${place.now.seat ?? ""} onChange=${look}>
        <option value="">${replayText.allHands}</option>
        ${own.players.map((_, seat) => html`<option value=${seat}>${nameOf(own, seat)}</option>`)}
      </select>
    </div>
    <p class=${classes("totals", { many: view.totals.length > 2 })}>
      ${sidesInOrder(own).map(
        (side) => html`
          <span><${Name} name=${sideName(own, side)} /><b dir="ltr">${view.totals[side]}</b></span>`,
      )}
    </p>`;
}

/** @param {Shown} props */
function Position(props) {
  const { match, film, index } = props;
  const frame = film.frames[index];
  const table = useStillTable(match, frame);
  const board = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    for (const spot of board.current?.querySelectorAll("button") ?? []) spot.tabIndex = -1;
  });
  const count = frame.hands.length;
  // In the order of play, ending with the one who is looking.
  const last = frame.view.seat ?? match.view.seat ?? count - 1;
  const seats = frame.hands.map((_, place) => (last + 1 + place) % count);
  return html`
    <div class=${classes("sitters", { open: frame.view.seat === null })} data-entry=${frame.entry}
      style=${{ "--others": count - 1 }}>
      ${seats.map((seat) => html`<${Sitter} key=${seat} ...${props} table=${table} seat=${seat} />`)}
    </div>
    <div class="board" ref=${board}><${match.layout.Board} table=${table} /></div>
    <div class="overlay"><${Advice} ...${props} /></div>
    <p class="narration" aria-live="polite">
      <span>${narrate(match, film, index)}</span>
      ${frame.view.turn === null && html`<b class="outcome">${outcome(table)}</b>`}
    </p>`;
}

/**
 * A table that is never started, so it opens no socket, and that offers no move. "You" and the
 * sides' colours stay the visitor's own, whoever's hand is shown.
 * @param {Match} match
 * @param {Frame} frame
 */
function useStillTable({ view: own, layout }, { view, news }) {
  const table = useMemo(() => new Table({ ...own, ms: null }, layout, () => {}), [own, layout]);
  table.session.view = { ...view, seat: own.seat, can: [], fits: [] };
  table.session.trail = [news];
  table.layout = { ...layout, badges: (_, seat) => layout.badges(view, seat) };
  return table;
}

/** @param {Shown & {table: Table, seat: number}} props */
function Sitter({ match: { layout }, film, index, table, seat }) {
  const { view, hands, news } = film.frames[index];
  const chair = html`<${Seat} table=${table} seat=${seat} />`;
  if (view.seat !== null && view.seat !== seat) return html`<div class="sitter">${chair}</div>`;
  const pieces = view.seat === null ? words(hands[seat]) : inOrder(view.hand, hands[seat]);
  const fresh = news.by === seat ? pieces.lastIndexOf(gained(film, index) ?? "") : -1;
  return html`
    <div class=${classes("sitter shown", { acting: view.turn === seat })}>
      ${chair}
      <div class="fan" role="group" aria-label=${replayText.handOf(view.players[seat].name)}
        data-seat=${seat} data-pieces=${pieces.join(" ")}>
        ${pieces.map(
          (piece, at) => html`
            <span class=${classes("piece", { picked: at === fresh })}>
              <${layout.Piece} piece=${piece} view=${view} />
            </span>`,
        )}
      </div>
    </div>`;
}

/**
 * Just before a decision that the review picked out, what the expert would have played.
 * @param {Shown} props
 */
function Advice({ match, film, index }) {
  const { view } = film.frames[index];
  const next = film.frames[index + 1]?.entry;
  const slip = view.seat !== null && match.review?.[view.seat]?.slips.find((s) => s.entry === next);
  if (!slip) return null;
  return html`
    <p class="notice advice">
      ${replayText.advice} <${Move} layout=${match.layout} view=${view} move=${slip.better} />
    </p>`;
}
