/** The room's seats. They are changed in place, so that news never steals a tap or the focus. */

import { all, one, reveal } from "./dom.js";

/**
 * @typedef {object} Occupant
 * @property {number} id
 * @property {string} name
 * @property {string | null} bot
 * @property {boolean} program
 * @property {boolean} host
 * @property {boolean} present
 * @property {boolean} playing
 */

/**
 * @typedef {object} Room
 * @property {string} code
 * @property {number} revision
 * @property {string} title
 * @property {string[]} summary
 * @property {string} rules_url
 * @property {number[]} sides
 * @property {(Occupant | null)[]} occupants
 * @property {number} seat
 * @property {string | null} table
 * @property {string} commitment
 * @property {boolean} played
 */

/**
 * @param {Room} room
 * @param {boolean} arranging
 * @param {number | null} picked
 */
export function drawPlaces(room, arranging, picked) {
  const list = one("#places");
  const seats = room.occupants.length;
  while (list.children.length < seats) list.append(one("#place").content.cloneNode(true));
  while (list.children.length > seats) list.lastElementChild.remove();
  const teams = new Set(room.sides).size < seats;

  all(".place").forEach((place, seat) => {
    const who = room.occupants[seat];
    const you = seat === room.seat;
    place.disabled = !arranging;
    place.ariaPressed = arranging ? String(seat === picked) : null;
    Object.assign(place.dataset, { seat, side: teams ? room.sides[seat] : "" });
    one(".avatar", place).className = `avatar ${who ? (who.bot ? "bot" : "") : "empty"}`;
    one("bdi", place).textContent = who?.name ?? "";
    one(".team", place).textContent = room.sides[seat] + 1;
    reveal(all("[data-if]", place), {
      team: teams,
      taken: who,
      empty: !who,
      bot: who?.bot,
      human: !who?.bot,
      program: who?.program,
      [`level:${who?.bot}`]: true,
      you,
      host: who?.host,
      playing: who?.playing,
      away: who && !(you || who.present || who.playing),
    });
  });
}
