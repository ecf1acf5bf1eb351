/** What gestures do: arrange the rack, fetch a piece from a pile, or hand pieces to the layout. */

import { now } from "./clock.js";
import { COLUMNS } from "./slots.js";

/** @import { Handler, Spot } from "./gestures.js" */
/** @import { Table } from "./table.js" */

const DOUBLE_TAP_MS = 450;

/**
 * @param {Table} table
 * @returns {Handler}
 */
export function hands(table) {
  const { rack, layout } = table;
  let lastTap = { kind: "", at: 0, time: 0 };

  /** @param {Spot} spot */
  const heldAt = (spot) => (spot.kind === "slot" ? rack.slots[spot.at] : null);

  /** @param {Spot} spot */
  function grab(spot) {
    const piece = layout.workbench?.grab(table, spot);
    return piece ? { move: null, piece } : null;
  }

  /**
   * A quick answer can come between the two halves of a double tap, and give the second a new
   * meaning: a take and then a throw.
   * @param {Spot} spot
   */
  function isRepeat({ kind, at }) {
    const repeat = kind === lastTap.kind && at === lastTap.at;
    const soon = now() - lastTap.time < DOUBLE_TAP_MS;
    lastTap = { kind, at, time: now() };
    return repeat && soon && kind !== "slot";
  }

  return {
    tap(spot) {
      if (isRepeat(spot)) return;
      const held = heldAt(spot);
      const source = layout.source(table.view, spot);
      if (held) rack.toggle(held);
      else if (spot.kind === "slot" && rack.selected.length)
        rack.move(rack.selected, spot.at, false);
      else if (source) table.play(source.move);
      else layout.drop(table, rack.selected, spot);
      table.changed();
    },

    hold(spot) {
      const held = heldAt(spot);
      if (held) rack.selectGroupOf(held);
      table.changed();
      return held !== null;
    },

    lift(spot) {
      const held = heldAt(spot);
      if (held && !rack.selected.includes(held)) rack.selected = [];
      if (held) rack.carried = rack.selected.length ? rack.selected : [held];
      else table.drawing = grab(spot) ?? layout.source(table.view, spot);
      table.grip = held ? rack.carried.indexOf(held) : 0;
      table.changed();
      return Boolean(held || table.drawing);
    },

    drop(spot) {
      const { drawing, grip } = table;
      const { carried } = rack;
      table.drawing = null;
      rack.carried = [];
      table.changed();
      if (spot && drawing?.piece && !drawing.move) {
        layout.workbench?.put(table, drawing.piece, spot);
      } else if (spot?.kind === "slot") {
        const at = spot.at - Math.min(grip, spot.at % COLUMNS);
        const after = spot.across > 0.5;
        if (!drawing?.move) rack.move(carried, at, after);
        else if (table.play(drawing.move)) rack.landing = { at, after };
      } else if (spot && carried.length) {
        layout.drop(table, carried, spot);
      }
    },
  };
}
