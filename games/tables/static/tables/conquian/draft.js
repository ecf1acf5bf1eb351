/** The table that a player is building. It lasts until their real one changes, or the deal does. */

import { dealNumber, meldsOf, words } from "../view.js";

/** @import { Table } from "../table.js" */
/** @typedef {import("../view.js").View & {goal?: number, offered_by?: number, passer?: number | null}} View */

/**
 * The card on offer. There is none once it has been melded, or between rounds.
 * @param {View} view
 */
export const faceUp = (view) =>
  view.turn === null || view.phase === "play" ? undefined : words(view.discards).at(-1);

/** @param {View} view */
export const dead = (view) => words(view.discards).filter((card) => card !== faceUp(view));

/**
 * @param {string} a
 * @param {string} b
 */
const byRank = (a, b) => a.localeCompare(b, "en", { numeric: true });

class Draft {
  /** @type {string[][][]} the real table, and then each step; no card has a twin */
  #steps;
  /** @type {string[]} off the rack, and chosen by a tap */
  #picked = [];
  /** @type {{seq: number, cards: string[]} | null} */
  hinted = null;
  #table;

  /**
   * @param {Table} table
   * @param {string[]} melds
   * @param {string} base
   */
  constructor(table, melds, base) {
    this.#table = table;
    this.#steps = [melds.map(words)];
    this.base = base;
  }

  /** The face-up card, while it is this player's to meld. */
  get offer() {
    /** @type {View} */
    const view = this.#table.view;
    return (view.passer ?? view.turn) === view.seat ? faceUp(view) : undefined;
  }

  /** A card that is no longer to be had drops out, and the rest stay as they were put. */
  get groups() {
    const groups = this.#steps[this.#steps.length - 1];
    return groups.map((group) => this.#own(group)).filter((group) => group.length);
  }

  get cards() {
    return this.groups.flat();
  }

  get picked() {
    return this.#own(this.#picked);
  }

  get isChanged() {
    return this.#steps.length > 1;
  }

  /** @param {string} card */
  isDown(card) {
    return this.#steps[0].flat().includes(card);
  }

  /** @param {string} card */
  toggle(card) {
    const others = this.picked.filter((each) => each !== card);
    this.#picked = this.picked.includes(card) ? others : [...others, card];
  }

  /**
   * @param {string[]} cards
   * @param {number | null} to a group; one past the last is a new one, and null is off the table
   */
  move(cards, to) {
    const moved = [...this.groups, []].map((group, place) => {
      const staying = group.filter((card) => !cards.includes(card));
      return place === to ? [...new Set([...staying, ...cards])].sort(byRank) : staying;
    });
    const groups = moved.filter((group) => group.length);
    if (groups.join("/") !== this.groups.join("/")) this.#steps.push(groups);
    this.#picked = [];
  }

  undo() {
    if (this.isChanged) this.#steps.pop();
    this.#picked = [];
  }

  /** @param {string[]} cards */
  #own(cards) {
    const hand = words(this.#table.view.hand);
    return cards.filter((card) => hand.includes(card) || this.isDown(card) || card === this.offer);
  }
}

/** @type {WeakMap<Table, Draft>} */
const drafts = new WeakMap();

/** @param {Table} table */
export function draftOf(table) {
  const { view } = table;
  const melds = view.seat === null ? [] : meldsOf(view, view.seat);
  const base = [dealNumber(view), view.turn === null, ...melds].join();
  const kept = drafts.get(table);
  const draft = kept?.base === base ? kept : new Draft(table, melds, base);
  drafts.set(table, draft);
  return draft;
}
