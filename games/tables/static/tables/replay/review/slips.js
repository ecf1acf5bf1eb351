/** The decisions that cost a player most, each with the better move. */

import { classes, html } from "../../ui/html.js";
import { Pieces, Sentence } from "../../ui/sentence.js";
import { words } from "../../view.js";
import { frameAt, inOrder } from "../match.js";
import { dealName, Glyph, Link } from "../parts.js";
import { reviewText } from "../strings.js";

/** @import { Layout } from "../../table.js" */
/** @import { View } from "../../view.js" */
/** @import { Chosen } from "./panel.js" */

/**
 * @typedef {object} Slip
 * @property {number} entry
 * @property {string} hand
 * @property {string} played
 * @property {string} better
 * @property {string} why
 * @property {number} loss in pieces
 */

/**
 * @param {Layout} layout
 * @param {string} move
 * @returns {string[]} its pieces, group by group
 */
function groupsOf({ notation }, move) {
  const groups = move
    .split(/\/|discard/)
    .map((group) => words(group).filter((w) => notation.test(w)));
  return groups.map((group) => group.join(" ")).filter(Boolean);
}

/**
 * A move in a word, with its pieces pictured.
 * @param {{layout: Layout, view: View, move: string}} props
 */
export function Move({ layout, view, move }) {
  const groups = move === "take" ? words(view.discards).slice(-1) : groupsOf(layout, move);
  return html`
    <span class="move" data-move=${move}>
      <b>${reviewText.moves[move] ?? reviewText.moves[words(move)[0]] ?? move}</b>
      ${groups.map((group) => html`<${Pieces} layout=${layout} view=${view} pieces=${group} />`)}
    </span>`;
}

/** @param {Chosen} props */
export function Slips(props) {
  const { slips, decisions } = props.review[props.seat];
  return html`
    <section class="leaf slips whole">
      <h2>${reviewText.slipsTitle}</h2>
      ${
        slips.length
          ? html`<ol>${slips.map((slip) => html`<${Decision} ...${props} slip=${slip} />`)}</ol>`
          : html`<p>${decisions ? reviewText.noSlips : reviewText.noDecisions}</p>`
      }
    </section>`;
}

/** @param {Chosen & {slip: Slip}} props */
function Decision({ match: { layout, open }, place, seat, slip }) {
  const at = slip.entry - 1;
  const { view, hands, deal } = open.frames[frameAt(open, at)];
  const pieces = inOrder(slip.hand, hands[seat]);
  const [played, better] = [slip.played, slip.better].map((move) =>
    groupsOf(layout, move).flatMap((group) => words(group)),
  );
  const marked = pieces.map((piece, place) => {
    const isFirst = pieces.indexOf(piece) === place;
    const [was, should] = [played.includes(piece), better.includes(piece)];
    const state = { played: isFirst && was && !should, better: isFirst && should && !was };
    return html`
      <span class=${classes("piece", state)}><${layout.Piece} piece=${piece} view=${view} /></span>`;
  });
  return html`
    <li class="slip">
      <h3>${dealName(open, deal)} <small>${reviewText.cost(slip.loss)}</small></h3>
      <div class="fan" data-pieces=${pieces.join(" ")}>${marked}</div>
      <dl>
        <div class="played">
          <dt>${reviewText.played}</dt>
          <dd><${Move} layout=${layout} view=${view} move=${slip.played} /></dd>
        </div>
        <div class="better">
          <dt>${reviewText.better}</dt>
          <dd><${Move} layout=${layout} view=${view} move=${slip.better} /></dd>
        </div>
      </dl>
      <p><${Sentence} layout=${layout} view=${view} sentence=${slip.why} /></p>
      <${Link} place=${place} to=${{ tab: "replay", seat, at }}>
        ${reviewText.see}<${Glyph} name="next" />
      <//>
    </li>`;
}
