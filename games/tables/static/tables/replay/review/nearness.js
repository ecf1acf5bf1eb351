/** How near a hand was to going out: a small chart for each round, all on one scale. */

import { nameOf } from "../../telling.js";
import { html } from "../../ui/html.js";
import { dealName, Link } from "../parts.js";
import { reviewText } from "../strings.js";

/** @import { Chosen } from "./panel.js" */

const [WIDTH, HEIGHT] = [150, 96];
const [LEFT, RIGHT, TOP, BOTTOM] = [22, 144, 7, 79];
/** With more turns than this, a dot for each would hide the line. */
const MOST_DOTS = 16;

/** @param {Chosen} props */
export function Nearness({ match: { view, open }, place, review, seat }) {
  const farthest = Math.max(2, ...review.flatMap((each) => each.nearness.flat()));
  const charts = open.deals.map((_, deal) => {
    const lines = review.map((each) => each.nearness[deal] ?? []);
    const [missing, others] = [lines[seat], lines.filter((_, each) => each !== seat)];
    const name = dealName(open, deal);
    const to = { tab: "replay", seat, at: open.frames[open.deals[deal].start].entry };
    const wentOut = open.frames.at(-1)?.view.sheet[deal]?.finisher === seat;
    const nearest = missing.length ? reviewText.nearest(Math.min(...missing)) : reviewText.noTurn;
    return html`
      <figure>
        <figcaption>
          <${Link} place=${place} to=${to}>${name}<//>
          ${wentOut ? html`<b>${reviewText.wentOut}</b>` : html`<span>${nearest}</span>`}
        </figcaption>
        <${Chart} missing=${missing} others=${others} top=${farthest + (farthest % 2)}
          wentOut=${wentOut} label=${reviewText.chart(name, missing)} />
      </figure>`;
  });
  return html`
    <section class="leaf nearness whole">
      <h2>${reviewText.nearTitle}</h2>
      <p>${reviewText.aboutNear}</p>
      <p class="legend" aria-hidden="true">
        <bdi>${nameOf(view, seat)}</bdi><span>${reviewText.others}</span>
      </p>
      <div class="charts">${charts}</div>
    </section>`;
}

/**
 * @param {{missing: number[], others: number[][], top: number, wentOut: boolean, label: string}} props
 */
function Chart({ missing, others, top, wentOut, label }) {
  const turns = Math.max(2, missing.length, ...others.map((line) => line.length));
  const x = (/** @type {number} */ turn) => LEFT + ((RIGHT - LEFT) * turn) / (turns - 1);
  const y = (/** @type {number} */ pieces) => BOTTOM - ((BOTTOM - TOP) * pieces) / top;
  const points = (/** @type {number[]} */ line) =>
    line.map((pieces, turn) => `${x(turn)},${y(pieces)}`).join(" ");
  const last = missing.length - 1;
  return html`
    <svg class="chart" viewBox="0 0 ${WIDTH} ${HEIGHT}" role="img" aria-label=${label}>
      ${[0, top / 2, top].map(
        (pieces) => html`
          <line class=${pieces ? "rule" : "finish"} x1=${LEFT - 3} x2=${RIGHT + 3} y1=${y(pieces)}
            y2=${y(pieces)} />
          <text x=${LEFT - 7} y=${y(pieces) + 3.5} text-anchor="end">${pieces}</text>`,
      )}
      <text x=${LEFT - 3} y=${HEIGHT - 2}>${reviewText.turn(1)}</text>
      <text x=${RIGHT + 3} y=${HEIGHT - 2} text-anchor="end">${turns}</text>
      ${others.map((line) => html`<polyline class="other" points=${points(line)} />`)}
      <polyline class="own" points=${points(missing)} />
      ${missing.map(
        (pieces, turn) =>
          (turns <= MOST_DOTS || turn === last) &&
          html`<circle cx=${x(turn)} cy=${y(pieces)} r="2.3" />`,
      )}
      ${wentOut && html`<circle class="out" cx=${x(last)} cy=${y(0)} r="4.5" />`}
    </svg>`;
}
