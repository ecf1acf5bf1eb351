/** What a player who has to open is shown: the tools, the bar, and what to do next. */

import { spell } from "../slots.js";
import { html } from "../ui/html.js";
import { Tool, Tools } from "../ui/rack.js";
import { can } from "../view.js";
import { lay, meldsOnRack } from "./moves.js";
import { layingText } from "./strings.js";

/** @import { Labels } from "../strings.js" */
/** @import { Table } from "../table.js" */
/** @import { View } from "../view.js" */

/** @param {{table: Table, state?: Record<string, unknown>}} props `state` is the circle's */
export function Controls({ table, state }) {
  const { view, scales } = table;
  const melds = meldsOnRack(table);
  const total = melds.reduce((sum, group) => sum + (scales.of(spell(group))?.value ?? 0), 0);
  const down = (view.melds ?? []).reduce((sum, meld) => sum + (meld.value ?? 0), 0);
  const enough = Boolean(view.bar) && total + down >= (view.bar ?? 0);
  const mayLay = can(view, "meld") && melds.length > 0 && (enough || !view.bar);
  const circle = {
    total,
    label: layingText.score(total),
    state: { ...state, enough },
  };
  return html`
    <${Tools} table=${table} circle=${circle}>
      <${Tool} kind="undo" on=${can(view, "undo")} act=${() => table.play("undo")} />
      <${Tool} kind="lay" on=${mayLay} act=${() => lay(table, melds.flat())} />
    <//>`;
}

/**
 * @param {View} view
 * @param {number} seat
 */
export function badges(view, seat) {
  const opened = view.seats?.[seat].opened ?? null;
  if (opened !== null) return [{ kind: "open", label: layingText.open(opened) }];
  return seat === view.seat && view.bar ? [{ kind: "bar", label: layingText.bar(view.bar) }] : [];
}

/**
 * @param {View} view
 * @param {Labels} labels
 */
export function prompt(view, labels) {
  if (can(view, "draw")) return can(view, "take") ? labels.toTake : labels.toDraw;
  return can(view, "meld") ? labels.toLay : labels.toThrow;
}
