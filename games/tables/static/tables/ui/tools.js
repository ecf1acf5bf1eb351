/** The buttons beside the rack. */

import { text } from "../strings.js";
import { classes, html, Icon } from "./html.js";

/** @import { Table } from "../table.js" */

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
