/** What a board is made of: the felt, the draw pile and the discards. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { text } from "../strings.js";
import { movesOf } from "../telling.js";
import { can, words } from "../view.js";
import { classes, html } from "./html.js";

/** @import { Spot } from "../gestures.js" */
/** @import { Table } from "../table.js" */
/** @import { View } from "../view.js" */

/** More than the widest pool has room for. */
const OLDER_SHOWN = 40;
/** Of a rack piece's width. Below the least, the zone scrolls instead. */
const SCALES = [0.92, 0.85, 0.78, 0.72, 0.66, 0.61, 0.56, 0.52, 0.48];

/** @param {HTMLElement} zone */
function fit(zone) {
  for (const scale of SCALES) {
    zone.style.setProperty("--scale", `${scale}`);
    if (zone.scrollHeight <= zone.clientHeight && zone.scrollWidth <= zone.clientWidth) return;
  }
}

/**
 * Shows its children at the largest size at which they all fit.
 * @param {object} props
 * @param {unknown} props.shape changes whenever the room that the children need may have
 * @param {boolean} [props.lit]
 * @param {unknown} [props.over] lies above the children, and takes no room
 * @param {unknown} props.children
 */
export function Felt({ shape, lit, over, children }) {
  const zone = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const element = /** @type {HTMLElement} */ (zone.current);
    const observer = new ResizeObserver(() => fit(element));
    observer.observe(element, { box: "border-box" });
    fit(element);
    return () => observer.disconnect();
  }, [shape]);

  return html`
    <section class=${classes("felt", { lit })} data-spot="zone" aria-label=${text.felt}>
      <div class="zone" ref=${zone}>${children}</div>
      ${over}
    </section>`;
}

/**
 * The move that fetches a piece from a spot.
 * @param {View} view
 * @param {Spot} spot
 */
export function source(view, { kind }) {
  if (kind === "stock") return { move: "draw", piece: null };
  const top = words(view.discards).at(-1);
  return kind === "pool" && top && can(view, "draw") ? { move: "take", piece: top } : null;
}

/** @param {{table: Table}} props */
export function Stock({ table: { view, layout, session } }) {
  const left = view.stock_left;
  const state = { lit: can(view, "draw"), bare: left === 0, marked: session.news?.did === "draw" };
  return html`
    <button class=${classes("pile stock", state)}
      data-spot="stock">
      <span class="top" aria-hidden="true"><${layout.Piece} piece=${null} view=${view} /><b>${left}</b></span>
      <small>${layout.words.labels.stock}</small>
      <span class="visually-hidden">${text.stockLeft(left ?? 0)}</span>
    </button>`;
}

/** @param {{table: Table, fanned?: boolean}} props fanned pieces overlap, so the newest is last */
export function Pool({ table: { view, layout, inHand, drawing, session }, fanned }) {
  const { Piece } = layout;
  const thrown = words(view.discards);
  const top = thrown.at(-1);
  const older = thrown.slice(-OLDER_SHOWN, -1);
  if (!fanned) older.reverse();
  const throwing = inHand.length === 1 && can(view, "discard");
  const taking = can(view, "take");
  const marked = session.news && movesOf(session.news).some(([, did]) => did.startsWith("discard"));
  const state = { lit: throwing || taking, emptied: drawing?.piece, marked };
  return html`
    <button class=${classes("pile pool", state)} data-spot="pool" data-top=${top ?? ""}>
      <span class="older" aria-hidden="true">
        ${older.map((piece) => html`<${Piece} piece=${piece} view=${view} />`)}
      </span>
      <span class="top">
        ${top && html`<${Piece} key=${thrown.length} piece=${top} view=${view} />`}
      </span>
      <small>${layout.words.labels[taking ? "take" : throwing ? "throw" : "pool"]}</small>
    </button>`;
}
