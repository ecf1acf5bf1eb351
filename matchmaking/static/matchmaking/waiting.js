/** The waiting screen. */

import { call } from "chaikhana/http.js";
import { gettext } from "chaikhana/words.js";
import { holdPlace } from "./place.js";

/** @param {string} selector */
const find = (selector) => /** @type {HTMLElement} */ (document.querySelector(selector));

const screen = find(".waiting");
const cancel = /** @type {HTMLAnchorElement} */ (find("#cancel"));
const { mode = "", partner } = screen.dataset;

/** @param {number} seconds */
const clock = (seconds) => `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {string} state */
function show(state) {
  screen.dataset.state = state;
  for (const part of screen.querySelectorAll("[data-when]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-when")?.split(" ").includes(state));
  }
}

/** @param {import("./lobby.js").Ticket} ticket */
function showTicket({ state, waiting, waited_s, estimate_s, answer_s, partner, busy }) {
  if (screen.dataset.state === "found") return;
  show(answer_s === null ? state : "searching");
  find("#full").hidden = !busy;
  find("#soon").hidden = busy;
  find("#waiting").textContent = String(waiting);
  find("#waited").textContent = clock(waited_s);
  find("#estimate").textContent = estimate_s ? `≈ ${clock(estimate_s)}` : gettext("Unknown");
  find("#duo").hidden = !partner;
  // Written only when it changes, since a screen reader says it each time.
  if (partner && find("#duo bdi").textContent !== partner) find("#duo bdi").textContent = partner;
  find("#invite")?.toggleAttribute("hidden", Boolean(partner) || state !== "searching");
  screen.querySelectorAll(".chair").forEach((chair, seat) => {
    chair.classList.toggle("taken", seat < (state === "inviting" ? 1 : waiting));
  });
}

const place = holdPlace({
  wish: { mode, partner: partner || null },
  ticket: showTicket,
  otherwise(state, message = "") {
    find("#refusal").textContent = message;
    show(state);
  },
});

cancel.addEventListener("click", async (event) => {
  event.preventDefault();
  place.hangUp();
  await place.leave();
  location.replace(cancel.href);
});

document.querySelector("#alone")?.addEventListener("click", () => {
  history.replaceState(null, "", location.pathname);
  place.ask({ mode, partner: null });
});

/** The lobby names such a table like any other. @param {string} path @param {object} body */
async function startWithBots(path, body) {
  show("found");
  await place.settled();
  const { ok } = await call("POST", path, body);
  if (!ok && screen.dataset.state === "found") show("searching");
}

document.querySelector("#bots")?.addEventListener("click", () => {
  startWithBots("queue", { mode, bots: true });
});
document.querySelector("#practise")?.addEventListener("click", () => {
  startWithBots("queue/practice", {});
});
