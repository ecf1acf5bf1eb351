/** The waiting screen: it holds a place in the queue until the lobby names a table. */

import { call } from "chaikhana/http.js";
import { contribute } from "tables/entropy.js";
import { listen } from "./lobby.js";

const CANCEL_PATIENCE_MS = 2000;

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

const screen = find(".waiting");
const cancel = /** @type {HTMLAnchorElement} */ (find("#cancel"));
const { mode, tableUrl = "" } = screen.dataset;
const began = performance.now();

// A ticket that vanishes under an open socket was given up on another device, so it is not
// taken again. One that lapsed while we were offline is.
let ticketSeen = false;
/** @type {Promise<unknown>} */
let joining = Promise.resolve();

/** @param {"searching" | "offline" | "stopped" | "found"} state */
function show(state) {
  screen.dataset.state = state;
}

/** @param {number} waiting */
function showQueue(waiting) {
  find("#waiting").textContent = String(waiting);
  screen.querySelectorAll(".chair").forEach((chair, seat) => {
    chair.classList.toggle("taken", seat < waiting);
  });
}

/** @param {string} table @param {string} commitment */
async function sitDown(table, commitment) {
  hangUp();
  show("found");
  await contribute(table, commitment);
  // Replacing this page keeps the back button from leading into the queue again.
  location.replace(tableUrl.replace("ID", table));
}

const hangUp = listen({
  news({ table, commitment, queue }) {
    if (table) {
      sitDown(table, commitment);
    } else if (queue && queue.mode === mode) {
      ticketSeen = true;
      show("searching");
      showQueue(queue.waiting);
    } else if (ticketSeen) {
      show("stopped");
    } else {
      joining = call("POST", "queue", { mode });
    }
  },
  offline() {
    if (screen.dataset.state === "stopped") return;
    ticketSeen = false;
    show("offline");
  },
  signedOut: () => location.replace(cancel.href),
});

cancel.addEventListener("click", async (event) => {
  event.preventDefault();
  hangUp();
  await joining;
  if (screen.dataset.state !== "stopped") {
    await call("DELETE", "queue", undefined, CANCEL_PATIENCE_MS);
  }
  location.replace(cancel.href);
});

// The lobby names this table like any other.
document.querySelector("#bots")?.addEventListener("click", async () => {
  show("found");
  await joining;
  const { ok } = await call("POST", "queue", { mode, bots: true });
  if (!ok && screen.dataset.state === "found") show("searching");
});

setInterval(() => {
  const seconds = Math.round((performance.now() - began) / 1000);
  const shown = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  find("#waited").textContent = shown;
}, 1000);
