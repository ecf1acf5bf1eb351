/** One tile. */

import { text } from "../strings.js";
import { html } from "../ui/html.js";
import { JOKER, UNSEEN } from "../view.js";
import { tileText } from "./strings.js";

/** @import { View } from "../view.js" */

const ANTIQUE = "@";

/**
 * @param {string} piece
 * @param {View} view
 * @returns {string}
 */
export function name(piece, view) {
  if (piece === UNSEEN) return text.faceDown;
  if (piece === JOKER) return tileText.joker;
  if (piece === ANTIQUE) return tileText.antique(view.joker ? name(view.joker, view) : "?");
  return tileText.tiles[piece[0]](piece.slice(1));
}

/** @param {{piece: string | null, view: View}} props */
export function Tile({ piece, view }) {
  if (piece === null || piece === UNSEEN)
    return html`<span class="tile back" data-face=${UNSEEN} />`;
  const label = name(piece, view);
  if (piece === JOKER)
    return html`<span class="tile joker" data-face=${piece} role="img" aria-label=${label} />`;
  const face = piece === ANTIQUE ? (view.joker ?? "") : piece;
  return html`
    <span class=${piece === ANTIQUE ? "tile antique" : "tile"} data-colour=${face[0]} role="img"
      data-face=${piece} aria-label=${label}>${face.slice(1)}</span>`;
}
