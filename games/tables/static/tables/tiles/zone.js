/** The drop zone: every meld on the table, at the largest size at which they all fit. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { text, tileText } from "../strings.js";
import { classes, html, Icon } from "../ui/html.js";
import { can, homeSide, words } from "../view.js";
import { fitsOn } from "./moves.js";
import { name, Tile } from "./tile.js";

/** @import { Table } from "../table.js" */
/** @import { Meld } from "../view.js" */

/** Of a rack tile's width. Below the least, the zone scrolls instead. */
const SCALES = [0.92, 0.85, 0.78, 0.72, 0.66, 0.61, 0.56, 0.52, 0.48];

/** @param {HTMLElement} zone */
function fit(zone) {
  for (const scale of SCALES) {
    zone.style.setProperty("--scale", `${scale}`);
    if (zone.scrollHeight <= zone.clientHeight && zone.scrollWidth <= zone.clientWidth) return;
  }
}

/** @param {{table: Table}} props */
export function Zone({ table }) {
  const { view, inHand } = table;
  const melds = view.melds ?? [];
  const zone = useRef(/** @type {HTMLElement | null} */ (null));
  useLayoutEffect(() => {
    const element = /** @type {HTMLElement} */ (zone.current);
    const observer = new ResizeObserver(() => fit(element));
    observer.observe(element, { box: "border-box" });
    fit(element);
    return () => observer.disconnect();
  }, [view.melds]);

  const lit = inHand.length > 1 && can(view, "meld");
  const short = melds.filter((meld) => meld.provisional);
  const value = short.reduce((sum, meld) => sum + (meld.value ?? 0), 0);
  const marked = justPlayed(table);
  return html`
    <section class=${classes("felt", { lit })} data-spot="zone">
      <div class="zone" ref=${zone}>
        ${melds.map(
          (meld, place) =>
            html`<${Laid} table=${table} meld=${meld} number=${place + 1}
              marked=${marked(place + 1)} />`,
        )}
        ${
          short.length > 0 &&
          html`<p class="shortfall">${tileText.short(value, view.bar ?? value)}</p>`
        }
      </div>
      ${!melds.length && html`<p class="vacant"><${Icon} name="tea" />${tileText.zone}</p>`}
      ${lit && html`<button class="for-keys">${tileText.layHere}</button>`}
    </section>`;
}

/**
 * @param {Table} table
 * @returns {(number: number) => boolean} whether the last move made or changed that meld
 */
function justPlayed({ view, session }) {
  const [verb, ...rest] = words(session.news?.did);
  if (verb === "add" || verb === "swap") return (number) => `${number}` === rest[0];
  const count = verb === "meld" ? rest.join(" ").split("/").length : 0;
  return (number) => number > (view.melds?.length ?? 0) - count;
}

/** @param {{table: Table, meld: Meld, number: number, marked: boolean}} props */
function Laid({ table: { view, inHand }, meld, number, marked }) {
  const pieces = words(meld.pieces).filter((word) => word !== "set");
  const state = {
    ours: view.sides[meld.seat] === homeSide(view),
    provisional: meld.provisional,
    marked: marked && !meld.provisional,
    lit: inHand.length === 1 && fitsOn(view, number, inHand[0].piece).length,
  };
  /** @param {string} end */
  const lock = (end) =>
    meld.closed?.includes(end) && html`<span class="lock" title=${tileText.closedEnd} />`;
  const spoken = pieces.map((piece) => name(piece, view));
  return html`
    <button class=${classes("meld", state)} data-spot="meld" data-at=${number}
      data-pieces=${meld.pieces}
      aria-label=${text.list(meld.closed ? [...spoken, tileText.closedEnd] : spoken)}>
      ${lock("low")}
      ${pieces.map((piece) => html`<${Tile} piece=${piece} view=${view} />`)}
      ${lock("high")}
    </button>`;
}
