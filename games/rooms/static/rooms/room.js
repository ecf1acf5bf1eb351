/** A private room: it follows the room's socket, and leaves for the table when one starts. */

import { call } from "chaikhana/http.js";
import "chat/panel.js";
import { make } from "social/errands.js";
import { contribute } from "tables/entropy.js";
import { Link } from "tables/socket.js";
import { all, one, reveal } from "./dom.js";
import { offerFriends } from "./friends.js";
import { drawPlaces } from "./places.js";
import { offerSharing } from "./share.js";

/** @typedef {import("./places.js").Room} Room */

const conditional = all("[data-if]");
/** @type {Room} */
let room = JSON.parse(one("#state").textContent);
/** @type {number | null} */
let picked = null;
let refusal = "";
let starting = false;
let leaving = false;

const pickedOccupant = () => (picked === null ? null : room.occupants[picked]);

const link = new Link(`rooms/${room.code}`, {
  hear,
  changed() {
    // The page itself says why this player is no longer in the room.
    if (!leaving && ["gone", "signedOut"].includes(link.state)) location.reload();
    else draw();
  },
});

/** @param {Room} news */
function hear(news) {
  if (starting || news.revision < room.revision) return;
  // A command must never fall on someone who took the picked seat meanwhile.
  if (picked !== null && news.occupants[picked]?.id !== pickedOccupant()?.id) picked = null;
  const changed = news.revision > room.revision;
  if (changed) refusal = "";
  room = news;
  if (changed) redrawFriends();
  if (room.table && room.occupants[room.seat]?.playing) sitDown(room.table);
  draw();
}

/** @param {string} table */
async function sitDown(table) {
  starting = true;
  link.close();
  await contribute(table, room.commitment);
  // Replacing this page keeps the back button from bouncing off it.
  location.replace(one(".room").dataset.tableUrl.replace("ID", table));
}

function draw() {
  const hosting = Boolean(room.occupants[room.seat]?.host) && !room.table;
  if (!hosting || (picked ?? 0) >= room.occupants.length) picked = null;
  const who = pickedOccupant();
  const idle = hosting && picked === null;
  const full = room.occupants.every(Boolean);
  const pickedEmpty = picked !== null && !who;
  const guidance = {
    starting,
    offline: link.state === "lost",
    refused: refusal,
    underway: room.table,
    waiting: !hosting,
    arranging: idle,
  };
  const [foremost] = Object.entries(guidance).find(([, holds]) => holds) ?? ["swapping"];
  reveal(conditional, {
    [foremost]: true,
    hosting,
    inviting: !full && !room.table && picked === null,
    picked: picked !== null,
    ready: idle && full && !room.played,
    readyAgain: idle && full && room.played,
    short: idle && !full,
    botWanted: pickedEmpty || (idle && !full),
    pickedEmpty,
    pickedBot: who?.bot,
    pickedGuest: who && !who.bot && !who.host,
  });
  drawPlaces(room, hosting, picked);
  one("#game").textContent = room.title;
  one("#refusal").textContent = refusal;
  one("#removed").textContent = who?.name ?? "";
  one(".rules-link").href = room.rules_url;
  one(".terms").replaceChildren(...room.summary.map((sentence) => make("li", {}, sentence)));
  if (!who) one("#removal").close();
}

/**
 * @param {string} verb
 * @param {object} body
 * @returns {Promise<boolean>} whether it was done
 */
async function command(verb, body = {}) {
  picked = null;
  refusal = "";
  draw();
  const answer = await call("POST", `rooms/${room.code}/${verb}`, body);
  if (!answer.ok) refusal = answer.body?.message ?? one("#refusal").dataset.unreachable;
  hear(answer.body?.occupants ? answer.body : room);
  return answer.ok;
}

/** @param {number} seat */
function tap(seat) {
  const [first, second] = [pickedOccupant(), room.occupants[seat]];
  if (picked === seat) picked = null;
  else if (first) command("move", { occupant: first.id, seat });
  else if (second && picked !== null) command("move", { occupant: second.id, seat: picked });
  else picked = seat;
  refusal = "";
  draw();
}

/** @type {Record<string, (button: HTMLElement) => unknown>} */
const deeds = {
  start: () => command("start"),
  fill: () => command("start", { bots: one("#level").value }),
  seatBot: () => command("bots", { seat: picked, level: one("#level").value }),
  remove: () => command("remove", { occupant: pickedOccupant()?.id }),
  unpick: () => tap(picked ?? 0),
  async leave(button) {
    leaving = true;
    leaving = await command("leave");
    if (leaving) location.replace(button.dataset.home ?? "/");
  },
};

document.addEventListener("click", ({ target }) => {
  const button = /** @type {HTMLElement} */ (target).closest("button");
  if (!button) return;
  const { seat, opens, do: deed } = button.dataset;
  if (seat) tap(Number(seat));
  if (deed) deeds[deed](button);
  if (opens) one(`#${opens}`).showModal();
  if ("closes" in button.dataset) button.closest("dialog")?.close();
});

offerSharing();
const redrawFriends = offerFriends(() => room);
link.open();
hear(room);
