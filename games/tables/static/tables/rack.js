/** The player's own order of their hand. Only a new deal or the player changes it. */

import {
  emptyRack,
  groupsOf,
  heldIn,
  layOut,
  move,
  nudge,
  ROWS,
  setAside,
  without,
} from "./slots.js";
import { recall, remember } from "./storage.js";
import { UNSEEN, words } from "./view.js";

/** @import { Held, Slots } from "./slots.js" */

export class Rack {
  /** @type {Slots} */
  slots;
  /** @type {Held[]} in the order chosen */
  selected = [];
  /** @type {Held[]} under the finger */
  carried = [];
  /** @type {Held[]} named by the last move sent; of two twins, these are the ones to go */
  offered = [];
  /** @type {Held | null} the latest to arrive */
  fresh = null;
  /** The slot that the keyboard is at. */
  cursor = 0;
  /** @type {{at: number, after: boolean} | null} where the next to arrive was dropped */
  landing = null;
  /** @type {{piece: string, at: number}[]} where this turn's pieces stood, in case they come back */
  #left = [];
  /** @type {number | null} */
  #deal = null;
  #ids = 0;
  #table;
  #rows;

  /** @param {string} table */
  constructor(table, rows = ROWS) {
    this.#rows = rows;
    this.slots = emptyRack(0, rows);
    this.#table = table;
    const kept = recall("rack", table);
    if (!Array.isArray(kept?.slots)) return;
    this.#deal = kept.deal;
    this.slots = emptyRack(kept.slots.length, rows).map((_, at) =>
      typeof kept.slots[at] === "string" ? this.#hold(kept.slots[at]) : null,
    );
  }

  get pieces() {
    return heldIn(this.slots);
  }

  get groups() {
    return groupsOf(this.slots);
  }

  /**
   * Bring the rack into line with the hand, moving nothing that stays.
   * @param {string} hand
   * @param {number} deal
   */
  follow(hand, deal) {
    const arrived = words(hand);
    if (deal !== this.#deal) {
      const dealt = arrived.map((piece) => this.#hold(piece));
      this.#deal = deal;
      this.#left = [];
      const firstRow = dealt.splice(0, Math.ceil(dealt.length / this.#rows));
      this.#keep(layOut([firstRow], dealt, this.#rows));
      return;
    }
    /** @param {Held} held */
    const readiness = (held) =>
      this.carried.includes(held)
        ? 0
        : this.offered.includes(held)
          ? 3
          : held === this.fresh
            ? 2
            : 1;
    const gone = [];
    for (const held of this.pieces.sort((a, b) => readiness(a) - readiness(b))) {
      const place = arrived.indexOf(held.piece);
      if (place < 0) gone.push(held);
      else arrived.splice(place, 1);
    }
    const unseen = gone.find((held) => held.piece === UNSEEN);
    const named = unseen && arrived.shift();
    if (named) unseen.piece = named;
    const lost = gone.filter((held) => !named || held !== unseen);
    if (gone.length || arrived.length) this.#exchange(lost, arrived);
  }

  /** Nothing that has left can come back now. */
  forgetPlaces() {
    this.#left = [];
  }

  /** @param {Held[]} pieces */
  holds(pieces) {
    return pieces.every((held) => this.slots.includes(held));
  }

  /**
   * @param {Held[]} pieces
   * @param {number} at
   * @param {boolean} after
   */
  move(pieces, at, after) {
    this.selected = [];
    this.#keep(move(this.slots, pieces, at, after));
  }

  /**
   * @param {Held[]} pieces
   * @param {number} step
   */
  nudge(pieces, step) {
    this.#keep(nudge(this.slots, pieces, step));
  }

  /**
   * @param {string[]} melds
   * @param {string} rest
   */
  arrange(melds, rest) {
    const loose = this.pieces;
    const groups = melds.map((meld) => pick(loose, meld));
    this.selected = [];
    this.#keep(layOut(groups, [...pick(loose, rest), ...loose], this.#rows));
  }

  /** @param {string} pieces */
  select(pieces) {
    this.selected = pick(this.pieces, pieces);
  }

  /** @param {Held} held */
  toggle(held) {
    const others = this.selected.filter((each) => each !== held);
    this.selected = others.length < this.selected.length ? others : [...others, held];
  }

  /** @param {Held} held */
  selectGroupOf(held) {
    const group = this.groups.find((each) => each.includes(held)) ?? [];
    this.selected = [...this.selected.filter((each) => !group.includes(each)), ...group];
  }

  /**
   * @param {Held[]} gone
   * @param {string[]} arrived
   */
  #exchange(gone, arrived) {
    const vacated = gone.map((held) => ({ piece: held.piece, at: this.slots.indexOf(held) }));
    let slots = without(this.slots, gone);
    for (const piece of arrived) {
      const held = this.#hold(piece);
      const former = this.#left.find((each) => each.piece === piece && !slots[each.at]);
      const place = former ?? vacated.find((each) => !slots[each.at]);
      if (this.landing) slots = move(slots, [held], this.landing.at, this.landing.after);
      else if (place) slots[place.at] = held;
      else slots = setAside(slots, [held]);
      this.landing = null;
      if (!former) this.fresh = arrived.length === 1 ? held : null;
    }
    this.#left = [...vacated, ...this.#left];
    this.#keep(slots);
  }

  /** @param {Slots} slots */
  #keep(slots) {
    this.slots = slots;
    this.cursor = Math.min(this.cursor, slots.length - 1);
    this.selected = this.selected.filter((held) => slots.includes(held));
    this.carried = this.carried.filter((held) => slots.includes(held));
    const pieces = slots.map((held) => held?.piece ?? null);
    remember("rack", this.#table, { deal: this.#deal, slots: pieces });
  }

  /** @param {string} piece */
  #hold(piece) {
    return { id: this.#ids++, piece };
  }
}

/**
 * Take the named pieces out of `from`, as far as it has them.
 * @param {Held[]} from
 * @param {string} named
 */
function pick(from, named) {
  return words(named).flatMap((piece) => {
    const place = from.findIndex((held) => held.piece === piece);
    return place < 0 ? [] : from.splice(place, 1);
  });
}
