/** What the server says that groups of pieces are worth. Each is asked once. */

import { now } from "./clock.js";
import { UNSEEN } from "./view.js";

/** @typedef {{pieces: string, value: number, lay: string}} Weight */

const MOST_GROUPS = 16;

export class Scales {
  /** @type {Map<string, Weight | null>} */
  #known = new Map();
  #terms = "";
  /** @type {{groups: string[], at: number} | null} one at a time: a null names no group */
  #asked = null;
  /** @type {{groups: string[], resolve(): void}[]} */
  #waiting = [];
  #send;

  /** @param {(message: object) => boolean} send */
  constructor(send) {
    this.#send = send;
  }

  /** @param {string} terms changes whenever a group's worth may have */
  useTerms(terms) {
    if (terms !== this.#terms) this.#known.clear();
    this.#terms = terms;
  }

  /**
   * @param {string} group
   * @returns {Weight | null} null unless it is known to be a meld
   */
  of(group) {
    return this.#known.get(group) ?? null;
  }

  /** @param {string[]} groups */
  ask(groups) {
    if (this.#asked) return;
    const wanted = new Set([...this.#waiting.flatMap((each) => each.groups), ...groups]);
    const unknown = [...wanted].filter((group) => this.#isUnknown(group)).slice(0, MOST_GROUPS);
    if (unknown.length && this.#send({ type: "rack", groups: unknown })) {
      this.#asked = { groups: unknown, at: now() };
    }
  }

  /**
   * @param {string[]} groups
   * @returns {Promise<void>} resolved once they are all known
   */
  weigh(groups) {
    return new Promise((resolve) => {
      this.#waiting.push({ groups, resolve });
      this.#release();
      this.ask([]);
    });
  }

  /** @param {(Weight | null)[]} weights */
  hear(weights) {
    const groups = this.#asked?.groups;
    if (groups?.length !== weights.length) return;
    if (weights.some((weight, place) => weight && weight.pieces !== groups[place])) return;
    for (const [place, group] of groups.entries()) this.#known.set(group, weights[place]);
    this.#asked = null;
    this.#release();
  }

  /** @param {number} since a question from before this moment will get no answer */
  giveUp(since) {
    if (this.#asked && this.#asked.at <= since) this.#asked = null;
  }

  /** @param {string} group */
  #isUnknown(group) {
    return group.includes(" ") && !group.includes(UNSEEN) && !this.#known.has(group);
  }

  #release() {
    const ready = this.#waiting.filter(({ groups }) => !groups.some((g) => this.#isUnknown(g)));
    this.#waiting = this.#waiting.filter((each) => !ready.includes(each));
    for (const { resolve } of ready) resolve();
  }
}
