/** The lobby's socket, which keeps this player's ticket alive and reconnects by itself. */

import { Link } from "tables/socket.js";

/**
 * @typedef {object} Ticket
 * @property {string} mode
 * @property {number} waiting
 * @property {"searching" | "inviting" | "check" | "ready" | "paused"} state
 * @property {number} waited_s
 * @property {number | null} estimate_s
 * @property {number | null} answer_s
 * @property {string | null} partner
 * @property {boolean} busy
 */

/**
 * @typedef {object} News
 * @property {string | null} table
 * @property {string} commitment
 * @property {Ticket | null} queue
 */

/**
 * @param {object} on
 * @param {(news: News) => void} on.news
 * @param {(lost: boolean) => void} on.gap news may be missed; `lost` unless it is only redialling
 * @param {() => void} on.signedOut
 * @returns {() => void} hangs up for good
 */
export function listen(on) {
  const link = new Link("lobby", {
    hear: on.news,
    changed() {
      if (["connecting", "lost"].includes(link.state)) on.gap(link.state === "lost");
      else if (["signedOut", "barred"].includes(link.state)) on.signedOut();
    },
  });
  link.open();
  return () => link.close();
}
