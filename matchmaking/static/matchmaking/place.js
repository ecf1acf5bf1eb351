/** A place in a queue, held from any page until the lobby names a table. */

import { call } from "chaikhana/http.js";
import { contribute } from "tables/entropy.js";
import { showCheck } from "./check.js";
import { listen } from "./lobby.js";

const LEAVING_PATIENCE_MS = 2000;

/** @typedef {import("./lobby.js").Ticket} Ticket */
/** @typedef {{mode: string, partner: string | null}} Wish */
/** @typedef {"offline" | "stopped" | "missed" | "refused" | "found"} Trouble */

/**
 * @param {object} page
 * @param {Wish} [page.wish] to ask for, unless the ticket is that already
 * @param {string} [page.here] the table that this page shows
 * @param {(ticket: Ticket) => void} page.ticket
 * @param {(state: Trouble, message?: string) => void} page.otherwise
 */
export function holdPlace(page) {
  let { wish } = page;
  // A ticket that vanishes under an open socket was given up, so it is not taken again. One that
  // lapsed while we were offline is.
  let held = false;
  let ended = false;
  // News from just before leaving may still be on its way.
  let left = false;
  /** @type {Ticket | null} */
  let last = null;
  /** @type {Promise<unknown>} */
  let joining = Promise.resolve();

  /** @param {Trouble} state @param {string} [message] */
  function end(state, message) {
    ended = true;
    showCheck(null, leave);
    page.otherwise(state, message);
  }

  /** @param {Wish} wanted */
  async function ask(wanted) {
    const { status, body } = await call("POST", "queue", wanted);
    const willPass = !body || ["unavailable", "seated"].includes(body.code);
    if (status >= 400 && !willPass) end("refused", body.message);
    else if (body?.state) wish = { mode: body.mode, partner: body.partner };
  }

  /** @param {Ticket} ticket */
  function follow(ticket) {
    [held, ended, last] = [true, false, ticket];
    wish = { mode: ticket.mode, partner: ticket.partner };
    showCheck(ticket, leave);
    page.ticket(ticket);
  }

  /** @param {string} table @param {string} commitment */
  async function sitDown(table, commitment) {
    hangUp();
    page.otherwise("found");
    await contribute(table, commitment);
    // That may be a practice table, from which an invitation can still be taken up.
    if (!held && wish?.partner) await ask(wish);
    // Replacing this page keeps the back button from leading into the queue again.
    location.replace(`/t/${table}`);
  }

  async function leave() {
    const hadTicket = !ended;
    left = true;
    end("stopped");
    await joining;
    if (hadTicket) await call("DELETE", "queue", undefined, LEAVING_PATIENCE_MS);
  }

  /** @param {Ticket} ticket */
  const isWanted = ({ mode, partner }) =>
    !wish || (mode === wish.mode && (held || !wish.partner || partner === wish.partner));

  const hangUp = listen({
    news({ table, commitment, queue }) {
      if (table && table !== page.here) sitDown(table, commitment);
      else if (queue && isWanted(queue) && !left) follow(queue);
      else if (ended) return;
      else if (!held && wish) joining = ask(wish);
      else end(last?.state === "check" ? "missed" : "stopped");
    },
    gap(lost) {
      if (ended) return;
      held = false;
      if (lost) page.otherwise("offline");
    },
    signedOut: () => location.replace("/"),
  });

  return { leave, hangUp, ask, settled: () => joining };
}
