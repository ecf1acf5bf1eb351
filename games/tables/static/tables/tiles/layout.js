/** Tile KonKan's part of the table. */

import { spell } from "../slots.js";
import { tileText } from "../strings.js";
import { classes, html, Icon } from "../ui/html.js";
import { can, dealNumber } from "../view.js";
import { Board } from "./board.js";
import { drop, hint, lay, meldsOnRack, source } from "./moves.js";
import { name, Tile } from "./tile.js";

/** @import { Layout, Table } from "../table.js" */
/** @import { View } from "../view.js" */

/** @param {View} view */
const inKonkan = (view) => view.seat !== null && Boolean(view.seats?.[view.seat].konkan);

/** @param {{table: Table}} props */
function Controls({ table }) {
  const { view, scales, rack } = table;
  const melds = meldsOnRack(table);
  const total = melds.reduce((sum, group) => sum + (scales.of(spell(group))?.value ?? 0), 0);
  const down = (view.melds ?? []).reduce((sum, meld) => sum + (meld.value ?? 0), 0);
  const enough = Boolean(view.bar) && total + down >= (view.bar ?? 0);
  const mayLay = can(view, "meld") && melds.length > 0 && (enough || !view.bar);
  /**
   * Each keeps its place while it is off, so that a second tap never meets another.
   * @param {"undo" | "hint" | "lay"} kind
   * @param {boolean} on
   * @param {() => void} act
   */
  const tool = (kind, on, act) => html`
    <button class="tool is-${kind}" disabled=${!on} onClick=${act}>
      <${Icon} name=${kind} />${tileText[kind]}
    </button>`;
  return html`
    <div class="controls">
      <div class="tools">
        ${view.hints && tool("hint", view.turn === view.seat, () => hint(table))}
        ${tool("undo", can(view, "undo"), () => table.play("undo"))}
        ${tool("lay", mayLay, () => lay(table, melds.flat()))}
      </div>
      <button class=${classes("circle", { konkan: inKonkan(view), enough })}
        aria-label=${tileText.score(total)} disabled=${!rack.pieces.length || view.over}
        onClick=${() => table.arrange()}>
        <b>${total}</b><small>${tileText.sort}</small>
      </button>
    </div>`;
}

/**
 * @param {View} view
 * @param {number} seat
 */
function badges(view, seat) {
  const state = view.seats?.[seat];
  if (!state) return [];
  if (state.eliminated) return [{ kind: "ghost", label: tileText.ghost }];
  if (state.konkan) return [{ kind: "konkan", label: tileText.konkan }];
  if (state.opened !== null) return [{ kind: "open", label: tileText.open(state.opened) }];
  return seat === view.seat && view.bar ? [{ kind: "bar", label: tileText.bar(view.bar) }] : [];
}

/** @param {View} view */
function prompt(view) {
  const { prompts } = tileText;
  if (can(view, "choose")) return prompts.choose;
  if (can(view, "draw")) return can(view, "take") ? prompts.take : prompts.draw;
  return can(view, "meld") ? prompts.play : prompts.throw;
}

/** @type {Layout} */
export const layout = {
  styles: [
    import.meta.resolve("./tile.css"),
    import.meta.resolve("./zone.css"),
    import.meta.resolve("./piles.css"),
  ],
  Board,
  Controls,
  Piece: Tile,
  name,
  badges,
  prompt,
  source,
  drop,
  // In KonKan a ten-run is laid whole.
  terms: (view) => [dealNumber(view), view.joker, inKonkan(view)].join(),
};
