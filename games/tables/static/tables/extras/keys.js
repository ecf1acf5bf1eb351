/** The keyboard. Letters go by their place on it, so that they work in any alphabet. */

import { COLUMNS } from "../slots.js";
import { focusConsole } from "./console.js";
import { isOn } from "./switches.js";

/** @import { Table } from "../table.js" */

const STEPS = /** @type {Record<string, number>} */ ({
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowUp: -COLUMNS,
  ArrowDown: COLUMNS,
});
const ON_FELT = ".zone [data-spot]";

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement | null} */ (document.querySelector(selector));
/** @param {number} at */
const focusSlot = (at) => find(`.slot[data-at="${at}"]`)?.focus();
/** @param {string} kind */
const spot = (kind) => ({ kind, at: 0, across: 0.5 });

/** @param {Table} table */
function focused({ rack }) {
  return document.activeElement?.matches(".slot") ? rack.slots[rack.cursor] : null;
}

/** The raised pieces, or else the one with the focus. @param {Table} table */
function meant(table) {
  const held = focused(table);
  return table.rack.selected.length || !held ? table.rack.selected : [held];
}

/** @type {Record<string, (table: Table) => void>} */
const LETTERS = {
  KeyR: ({ rack }) => focusSlot(rack.cursor),
  KeyM: () => (find(".zone .meld.lit") ?? find(ON_FELT))?.focus(),
  KeyD: () => find(".stock")?.click(),
  KeyF: () => find(".cap, .closing")?.click(),
  KeyP: () => find("[data-verb=pass]")?.click(),
  KeyS: () => find(".circle")?.click(),
  KeyU: () => find(".is-undo")?.click(),
  KeyH: () => find(".is-hint")?.click(),
  Slash: focusConsole,

  KeyT(table) {
    const source = table.layout.source(table.view, spot("pool"));
    if (source) table.play(source.move);
    else table.layout.drop(table, [], spot("pool"));
  },

  KeyG(table) {
    const held = focused(table);
    if (held) table.rack.selectGroupOf(held);
  },

  KeyL(table) {
    const { selected } = table.rack;
    if (selected.length) table.layout.drop(table, selected, spot("zone"));
    else find(".is-lay, [data-verb=table]")?.click();
  },

  KeyX(table) {
    const pieces = meant(table);
    if (pieces.length === 1) table.play(`discard ${pieces[0].piece}`, pieces);
  },
};

/**
 * @param {Table} table
 * @param {number} step
 */
function shift(table, step) {
  const { rack } = table;
  const pieces = meant(table);
  if (!pieces.length) return;
  rack.nudge(pieces, step);
  focusSlot(rack.slots.indexOf(pieces[0]));
}

/**
 * @param {Table} table
 * @param {KeyboardEvent} event
 * @returns {boolean} whether the key meant anything
 */
function press(table, { target, key, code, shiftKey, repeat }) {
  const on = /** @type {HTMLElement} */ (target);
  const step = STEPS[key];
  if (key === "Escape" && on.matches(".console *")) {
    (find(".slot[tabindex='0']") ?? find(".heading button"))?.focus();
  } else if (key === "Escape") {
    table.rack.selected = [];
  } else if (on.matches("input, textarea")) {
    return false;
  } else if (step && on.matches(".slot")) {
    if (shiftKey) shift(table, step);
    else focusSlot(table.rack.cursor + step);
  } else if (step && on.matches(ON_FELT)) {
    const all = /** @type {HTMLElement[]} */ ([...document.querySelectorAll(ON_FELT)]);
    all[all.indexOf(on) + Math.sign(step)]?.focus();
  } else {
    const act = key === "/" ? LETTERS.Slash : LETTERS[code];
    if (!act || repeat || !isOn("keys")) return false;
    act(table);
  }
  return true;
}

/** @param {Table} table */
export function bindKeys(table) {
  addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || find("dialog[open]")) return;
    if (!press(table, event)) return;
    event.preventDefault();
    table.changed();
  });
}
