/** Spanish or French faces, as this device prefers. Moves are always written in Spanish cards. */

import { french, spanish } from "../cards/card.js";
import { cardText } from "../cards/strings.js";
import { recall, remember } from "../storage.js";
import { html } from "../ui/html.js";
import { UNSEEN } from "../view.js";
import { conquianText } from "./strings.js";

/** @import { Labels } from "../strings.js" */

const RANKS = /** @type {Labels} */ ({ 1: "A", 10: "J", 11: "Q", 12: "K" });
const SUITS = /** @type {Labels} */ ({ o: "D", c: "H", e: "S", b: "C" });
const SAMPLE = ["1o", "7c", "12e"];

const FRENCH_WORDS = new Map([
  ...Object.keys(RANKS).map((rank) => pair("ranks", rank, RANKS)),
  ...Object.keys(SUITS).map((suit) => pair("suits", suit, SUITS)),
]);

let chosen = recall("faces", "conquian") === "french" ? "french" : "spanish";

/**
 * @param {"ranks" | "suits"} part
 * @param {string} key
 * @param {Labels} inFrench
 * @returns {[string, string]}
 */
function pair(part, key, inFrench) {
  return [cardText.spanish[part][key], cardText.french[part][inFrench[key]]];
}

/** @param {string} card */
function asFrench(card) {
  if (card === UNSEEN) return card;
  const rank = card.slice(0, -1);
  return (RANKS[rank] ?? rank) + SUITS[card.slice(-1)];
}

/** @param {string} card */
export const name = (card) =>
  chosen === "french" ? french.name(asFrench(card)) : spanish.name(card);

/** @param {{piece: string | null, deck?: string}} props */
export const Card = ({ piece, deck = chosen }) =>
  deck === "french"
    ? html`<${french.Piece} piece=${piece && asFrench(piece)} />`
    : html`<${spanish.Piece} piece=${piece} />`;

/** @param {string} sentence */
export const reword = (sentence) =>
  chosen === "french"
    ? sentence.replace(/[\p{L}\p{M}]+/gu, (word) => FRENCH_WORDS.get(word) ?? word)
    : sentence;

/** @param {{table: import("../table.js").Table}} props */
export function Faces({ table }) {
  /** @param {string} deck */
  function choose(deck) {
    chosen = deck;
    remember("faces", "conquian", deck);
    table.changed();
  }
  return html`
    <div class="answers faces" role="group" aria-label=${conquianText.faces}>
      ${Object.entries(conquianText.decks).map(
        ([deck, label]) => html`
          <button class="action" aria-pressed=${deck === chosen} onClick=${() => choose(deck)}>
            <span class="pieces" aria-hidden="true">
              ${SAMPLE.map((card) => html`<${Card} piece=${card} deck=${deck} />`)}
            </span>
            ${label}
          </button>`,
      )}
    </div>`;
}
