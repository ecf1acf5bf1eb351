/** A finished match as the server retells it: a film of frames for each viewpoint. */

import { call } from "chaikhana/http.js";
import { movesOf } from "../telling.js";
import { applyEvent, words } from "../view.js";

/** @import { Layout } from "../table.js" */
/** @import { News, View } from "../view.js" */
/** @import { SeatReview } from "./review/panel.js" */

/**
 * @typedef {object} Frame
 * @property {View} view
 * @property {News} news what led to it
 * @property {number} entry of the record's log, counted from 1
 * @property {string[]} hands everyone's, in order
 * @property {number} deal its index in the film's deals
 */

/** @typedef {{start: number, reshuffles: number}} Deal `start` is the index of its first frame */
/** @typedef {{frames: Frame[], deals: Deal[]}} Film */

const FIRST_WAIT_MS = 400;
const LONGEST_WAIT_MS = 5000;

/**
 * @param {string} table
 * @param {number | null} seat
 * @returns {Promise<Film | null>}
 */
export async function fetchFilm(table, seat) {
  const from = seat === null ? "" : `&seat=${seat}`;
  const { ok, body } = await call(
    "GET",
    `tables/${table}/replay?open=true${from}`,
    undefined,
    30000,
  );
  if (!ok || !body) return null;
  /** @type {Film} */
  const film = { frames: [], deals: [] };
  let { view } = body;
  /** @type {string[]} */
  let hands = [];
  for (const event of body.events) {
    const { entry, hands: changed, ...news } = event;
    view = applyEvent(view, news);
    hands = changed ?? hands;
    if (news.did === "deal") film.deals.push({ start: film.frames.length, reshuffles: 0 });
    const deal = film.deals.length - 1;
    if (deal < 0) continue;
    film.deals[deal].reshuffles += movesOf(news).filter(([, did]) => did === "reshuffle").length;
    film.frames.push({ view, news, entry, hands, deal });
  }
  return film;
}

/**
 * The last frame at or before an entry: a viewpoint has none for the moves hidden from it.
 * @param {Film} film
 * @param {number} entry
 */
export function frameAt({ frames }, entry) {
  const after = frames.findIndex((frame) => frame.entry > entry);
  return after < 0 ? frames.length - 1 : Math.max(0, after - 1);
}

/**
 * @param {string} pieces
 * @param {string} model the same pieces, or more, in the order wanted
 */
export function inOrder(pieces, model) {
  const order = words(model);
  return words(pieces).sort((a, b) => order.indexOf(a) - order.indexOf(b));
}

export class Match {
  /** @type {SeatReview[] | null} null until it is ready */
  review = null;
  /** The last attempt to fetch the review failed. */
  reviewFailed = false;
  /** @type {Map<number, Film | "loading" | "failed">} */
  #films = new Map();
  #changed;

  /**
   * @param {View} view the visitor's own, from before the first deal
   * @param {Layout} layout
   * @param {Film} open the film with all hands open
   * @param {() => void} changed
   */
  constructor(view, layout, open, changed) {
    this.view = view;
    this.layout = layout;
    this.open = open;
    this.fileName = `chaikhana-${view.table}.json`;
    this.#changed = changed;
  }

  /**
   * Asks for a seat's film the first time.
   * @param {number | null} seat
   */
  film(seat) {
    if (seat === null) return this.open;
    if (!this.#films.has(seat)) {
      this.#films.set(seat, "loading");
      fetchFilm(this.view.table, seat).then((film) => {
        this.#films.set(seat, film ?? "failed");
        this.#changed();
      });
    }
    return this.#films.get(seat) ?? "loading";
  }

  async awaitReview(waitMs = FIRST_WAIT_MS) {
    const { ok, body } = await call("GET", `tables/${this.view.table}/review`);
    this.reviewFailed = !ok;
    if (ok && body?.ready) this.review = body.seats;
    else setTimeout(() => this.awaitReview(Math.min(LONGEST_WAIT_MS, waitMs * 1.25)), waitMs);
    this.#changed();
  }
}
