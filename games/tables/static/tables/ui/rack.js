/** The rack, the pieces under the finger, and the buttons beside it. */

import { COLUMNS, spell } from "../slots.js";
import { text } from "../strings.js";
import { can, isMyTurn, knockedOut } from "../view.js";
import { classes, html, Icon } from "./html.js";

/** @import { Held } from "../slots.js" */
/** @import { Table } from "../table.js" */

/** @param {number} at */
const placed = (at) => ({ "--column": at % COLUMNS, "--row": Math.floor(at / COLUMNS) });

/** @param {{table: Table}} props */
export function RackView({ table }) {
  const { rack, view, layout, scales } = table;
  /** @param {Held | null} held */
  const fits = (held) => !view.bar && view.fits?.some((move) => move.endsWith(` ${held?.piece}`));
  /** @param {number} at */
  function visit(at) {
    rack.cursor = at;
    table.changed();
  }
  const slots = rack.slots.map(
    (held, at) => html`
      <button class="slot" data-spot="slot" data-at=${at} style=${placed(at)}
        data-piece=${held?.piece} tabindex=${at === rack.cursor ? 0 : -1} onFocus=${() => visit(at)}
        aria-label=${held ? layout.name(held.piece, view) : text.emptySlot}
        aria-description=${fits(held) ? text.fitting : null}
        aria-pressed=${held && rack.selected.includes(held)} />`,
  );
  // In one order for good: an element that is moved in the DOM loses its transition.
  const pieces = rack.pieces
    .sort((a, b) => a.id - b.id)
    .map((held) => {
      const state = {
        selected: rack.selected.includes(held),
        lifted: rack.carried.includes(held),
        fresh: rack.fresh === held && view.turn === view.seat && !can(view, "draw"),
        fitting: fits(held),
        ...layout.workbench?.marks(table, held.piece),
      };
      return html`
        <div key=${held.id} class=${classes("held", state)} data-held=${held.piece}
          style=${placed(rack.slots.indexOf(held))}>
          <${layout.Piece} piece=${held.piece} view=${view} />
        </div>`;
    });
  const marks = rack.groups.map((group) => {
    const weight = scales.of(spell(group));
    const style = { ...placed(rack.slots.indexOf(group[0])), "--span": group.length };
    const worth = layout.meldMark ?? weight?.value;
    return weight && html`<div class="group-mark" style=${style}><b>${worth}</b></div>`;
  });
  const state = {
    acting: isMyTurn(view),
    placing: table.inHand.length || table.drawing,
    dropping: rack.carried.length || table.drawing,
  };
  return html`
    <section class=${classes("rack", state)} aria-label=${text.rack}>
      <div class="shelves" style=${{ "--rows": rack.slots.length / COLUMNS }}>
        ${slots}
        <div aria-hidden="true">${pieces}</div>
        <div aria-hidden="true">${marks}</div>
        ${knockedOut(view, view.seat) && html`<p class="benched">${text.knockedOut}</p>`}
      </div>
    </section>`;
}

/** @param {{table: Table}} props */
export function Carried({ table }) {
  const { layout, view, drawing, rack, grip } = table;
  const pieces = drawing ? [drawing.piece] : rack.carried.map((held) => held.piece);
  return html`
    <div class="handful" style=${{ "--grip": grip }}>
      ${pieces.map((piece) => html`<${layout.Piece} piece=${piece} view=${view} />`)}
    </div>`;
}

/**
 * Each keeps its place while it is off, so that a second tap never meets another.
 * @param {{kind: "undo" | "hint" | "lay", on: boolean, act: () => void}} props
 */
export const Tool = ({ kind, on, act }) => html`
  <button class="tool is-${kind}" disabled=${!on} onClick=${act}>
    <${Icon} name=${kind} />${text[kind]}
  </button>`;

/**
 * The hint, a game's own tools, and the circle that arranges the rack.
 * @param {object} props
 * @param {Table} props.table
 * @param {{total: number, label: string, state: Record<string, unknown>}} [props.circle]
 * @param {unknown} [props.children]
 */
export function Tools({ table, circle, children }) {
  const { view, rack } = table;
  const hint = () => table.hint();
  return html`
    <div class="controls">
      <div class="tools">
        ${view.hints && html`<${Tool} kind="hint" on=${view.turn === view.seat} act=${hint} />`}
        ${children}
      </div>
      <button class=${classes("circle", circle?.state ?? {})} aria-description=${circle?.label}
        disabled=${!rack.pieces.length || view.over} onClick=${() => table.arrange()}>
        ${circle ? html`<b>${circle.total}</b>` : html`<${Icon} name="sort" />`}
        <small>${text.sort}</small>
      </button>
    </div>`;
}
