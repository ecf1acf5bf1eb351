/** The review: everyone's luck and decisions side by side, and then one player's match. */

import { useState } from "preact/hooks";
import { nameOf } from "../../telling.js";
import { classes, html } from "../../ui/html.js";
import { Name } from "../../ui/seat.js";
import { homeSide } from "../../view.js";
import { Trouble, Waiting } from "../parts.js";
import { reviewText } from "../strings.js";
import { Nearness } from "./nearness.js";
import { Slips } from "./slips.js";

/** @import { View } from "../../view.js" */
/** @import { Match } from "../match.js" */
/** @import { Place } from "../place.js" */
/** @import { Slip } from "./slips.js" */

/**
 * @typedef {object} SeatReview
 * @property {number[][]} nearness for each deal, the pieces missing as each turn began
 * @property {{deal: number, jokers: number, draws: number}} luck
 * @property {number} decisions
 * @property {number | null} score
 * @property {Slip[]} slips
 */

/** @typedef {{match: Match, place: Place, review: SeatReview[], seat: number}} Chosen */

const PARTS = /** @type {const} */ (["deal", "jokers", "draws"]);
/** In pieces. A smaller gap between the players is called even, and gets short bars. */
const EVEN_LUCK = 1;
const LEAST_SCALE = 3;

/** @param {{match: Match, place: Place}} props */
export function Review({ match, place }) {
  const { review, view } = match;
  const [seat, choose] = useState(view.seat ?? place.now.seat ?? 0);
  if (!review?.some((each) => each.nearness.length)) {
    const waiting = match.reviewFailed ? Trouble : Waiting;
    return html`
      <div class="leaves"><section class="leaf whole" role="status">
        ${review ? html`<p>${reviewText.none}</p>` : html`<${waiting}>${reviewText.waiting}<//>`}
      </section></div>`;
  }
  const chosen = { match, place, review, seat };
  return html`
    <div class="leaves review">
      <${Luck} view=${view} review=${review} />
      <${Scores} view=${view} review=${review} />
      <div class="chooser whole" role="group" aria-label=${reviewText.choose}>
        ${review.map(
          (_, each) => html`
            <button aria-pressed=${each === seat} onClick=${() => choose(each)}>
              <${Name} name=${nameOf(view, each)} />
            </button>`,
        )}
      </div>
      <${Nearness} ...${chosen} />
      <${Slips} ...${chosen} />
    </div>`;
}

/** @param {{view: View, seat: number}} props */
const Who = ({ view, seat }) => html`
  <${Name} name=${nameOf(view, seat)}
    kind=${classes("who", { ours: view.sides[seat] === homeSide(view) })} />`;

/** @param {{view: View, review: SeatReview[]}} props */
function Luck({ view, review }) {
  // Summed as they are shown, so that each row adds up.
  const parts = review.map(({ luck }) => PARTS.map((part) => Math.round(luck[part] * 10) / 10));
  const totals = parts.map((row) => row.reduce((sum, part) => sum + part));
  const [most, least] = [Math.max(...totals), Math.min(...totals)];
  const scale = Math.max(LEAST_SCALE, most, -least);
  const named = (/** @type {number} */ total) => nameOf(view, totals.indexOf(total));
  const lead =
    most - least < EVEN_LUCK
      ? reviewText.evenLuck
      : reviewText.luckiest(named(most), named(least), most - least);
  const rows = totals.map((total, seat) => {
    const length = (50 * Math.abs(total)) / scale;
    return html`
      <tr data-seat=${seat}>
        <th scope="row"><${Who} view=${view} seat=${seat} /></th>
        ${parts[seat].map((part) => html`<td><bdi>${reviewText.signed(part)}</bdi></td>`)}
        <td class=${classes("sum", { unlucky: total < 0 })}>
          <b dir="ltr">${reviewText.signed(total)}</b>
          <svg class="gauge" aria-hidden="true">
            <rect class="groove" width="100%" height="100%" rx="3" />
            <rect x="${total < 0 ? 50 - length : 50}%" width="${length}%" height="100%" rx="2" />
            <line x1="50%" x2="50%" y1="-2" y2="10" />
          </svg>
        </td>
      </tr>`;
  });
  return html`
    <section class="leaf luck">
      <h2>${reviewText.luckTitle} <small>${reviewText.luckUnit}</small></h2>
      <p class="lead">${lead}</p>
      <table>
        <thead>
          <tr>
            <th><span class="visually-hidden">${reviewText.player}</span></th>
            ${PARTS.map((part) => html`<th>${reviewText.parts[part][0]}</th>`)}
            <th class="sum">${reviewText.total}</th>
          </tr>
        </thead>
        <tbody>${rows}</tbody>
      </table>
      <p>${reviewText.aboutLuck}</p>
      <details>
        <summary>${reviewText.howCounted}</summary>
        <dl>
          ${Object.values(reviewText.parts).map(([name, how]) => html`<dt>${name}</dt><dd>${how}</dd>`)}
        </dl>
      </details>
    </section>`;
}

/** @param {{view: View, review: SeatReview[]}} props */
function Scores({ view, review }) {
  return html`
    <section class="leaf skill">
      <h2>${reviewText.scoreTitle} <small>${reviewText.scoreUnit}</small></h2>
      <ul>
        ${review.map(
          ({ score, decisions }, seat) => html`
            <li data-seat=${seat}>
              <${Who} view=${view} seat=${seat} />
              <small>${reviewText.decisions(decisions)}</small>
              <b>${score === null ? reviewText.noScore : Math.round(score)}</b>
              <svg class="gauge" aria-hidden="true">
                <rect class="groove" width="100%" height="100%" rx="3" />
                <rect width="${score ?? 0}%" height="100%" rx="3" />
              </svg>
            </li>`,
        )}
      </ul>
      <p>${reviewText.aboutScore}</p>
    </section>`;
}
