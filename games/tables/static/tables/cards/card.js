/** The two decks, each as the part of a layout that draws and names its pieces. */

import { text } from "../strings.js";
import { html } from "../ui/html.js";
import { JOKER, UNSEEN } from "../view.js";
import { cardText } from "./strings.js";

/**
 * @param {string} sprite
 * @param {typeof cardText.french} names
 * @param {RegExp} notation
 */
function deck(sprite, { ranks, suits }, notation) {
  /** @param {string} piece */
  function name(piece) {
    const rank = piece.slice(0, -1);
    if (piece === UNSEEN) return text.faceDown;
    if (piece === JOKER) return cardText.joker;
    return cardText.card(ranks[rank] ?? rank, suits[piece.slice(-1)]);
  }

  /** @param {{piece: string | null}} props */
  function Piece({ piece }) {
    const face = piece ?? UNSEEN;
    const symbol = face === UNSEEN ? "back" : piece === JOKER ? "joker" : `c${piece}`;
    return html`
      <span class="playing-card" data-face=${face}>
        <svg role="img" aria-label=${piece && name(piece)} aria-hidden=${!piece}>
          <use href="${sprite}#${symbol}" />
        </svg>
      </span>`;
  }

  return { Piece, name, notation };
}

export const french = deck(
  import.meta.resolve("../art/french.svg"),
  cardText.french,
  /\b(?:10|[2-9AJQK])[SHDC]\b|\*/,
);

export const spanish = deck(
  import.meta.resolve("../art/spanish.svg"),
  cardText.spanish,
  /\b\d\d?[oceb]\b/,
);
