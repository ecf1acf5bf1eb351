/** Where the visitor is on the page, kept in its address: `?at=ENTRY&seat=N#tab`. */

import { replayText } from "./strings.js";

/** @import { View } from "../view.js" */

/** @typedef {{tab: string, at: number, seat: number | null}} Spot a null seat is all hands open */

const HOME_TAB = "replay";
/** Browsers refuse an address that changes as often as a dragged scrubber does. */
const SETTLE_MS = 200;

export class Place {
  #view;
  #changed;
  #timer = 0;

  /**
   * @param {View} view
   * @param {() => void} changed
   */
  constructor(view, changed) {
    this.#view = view;
    this.#changed = changed;
    this.now = this.#read();
    addEventListener("popstate", () => {
      clearTimeout(this.#timer);
      this.now = this.#read();
      changed();
    });
  }

  /** @param {Partial<Spot>} [changes] */
  link(changes) {
    const { tab, at, seat } = { ...this.now, ...changes };
    const hash = tab === HOME_TAB ? "" : `#${tab}`;
    return `${location.origin}${location.pathname}?at=${at}&seat=${seat ?? "all"}${hash}`;
  }

  /**
   * @param {Partial<Spot>} changes
   * @param {"replace" | "push" | "hurried"} [how] hurried when many more changes may follow
   */
  go(changes, how = "replace") {
    this.now = { ...this.now, ...changes };
    const write = () =>
      history[how === "push" ? "pushState" : "replaceState"](null, "", this.link());
    clearTimeout(this.#timer);
    this.#changed();
    if (how === "hurried") this.#timer = setTimeout(write, SETTLE_MS);
    else write();
  }

  /** @returns {Spot} */
  #read() {
    const query = new URLSearchParams(location.search);
    const [tab, seat] = [location.hash.slice(1), query.get("seat")];
    const named = this.#view.players.findIndex((_, number) => `${number}` === seat);
    const otherwise = seat === "all" ? null : this.#view.seat;
    return {
      tab: Object.keys(replayText.tabs).includes(tab) ? tab : HOME_TAB,
      at: Math.max(0, Number.parseInt(query.get("at") ?? "", 10) || 0),
      seat: named < 0 ? otherwise : named,
    };
  }
}
