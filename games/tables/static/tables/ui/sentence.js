/** Pieces among words. */

import { piecesOf } from "../view.js";
import { html } from "./html.js";

/** @import { Layout } from "../table.js" */
/** @import { View } from "../view.js" */

/** @param {{view: View, layout: Layout, pieces: string}} props */
export const Pieces = ({ view, layout, pieces }) => html`
  <span class="pieces">
    ${piecesOf(pieces).map((piece) => html`<${layout.Piece} piece=${piece} view=${view} />`)}
  </span>`;

/**
 * One of the server's sentences: a piece in the notation is named, and several in a row are drawn.
 * @param {{view: View, layout: Layout, sentence: string}} props
 */
export function Sentence({ view, layout, sentence }) {
  const piece = `(?:${layout.notation.source})`;
  const row = new RegExp(`((?:set (?=${piece} ${piece}))?${piece}(?: ${piece})*)(?: /)?`);
  return (layout.reword?.(sentence) ?? sentence).split(row).map((part, place) => {
    if (place % 2 === 0) return part;
    if (!part.includes(" ")) return html`<b>${layout.name(part, view)}</b>`;
    return html`<${Pieces} view=${view} layout=${layout} pieces=${part} />`;
  });
}
