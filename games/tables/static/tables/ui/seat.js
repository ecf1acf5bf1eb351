/** A player at the table, with their clock. */

import { useEffect, useReducer } from "preact/hooks";
import { text } from "../strings.js";
import { homeSide, words } from "../view.js";
import { classes, html, Icon } from "./html.js";

/** @import { Table } from "../table.js" */
/** @import { View } from "../view.js" */

const TICK_MS = 100;
const HURRY_MS = 6000;

/** By the number of seats: where each sits, counting from the viewer. Play runs to the right. */
const PLACES = /** @type {Record<number, string[]>} */ ({
  2: ["bottom", "top"],
  3: ["bottom", "right", "left"],
  4: ["bottom", "right", "top", "left"],
});

/**
 * @param {View} view
 * @param {number} seat
 */
export const nameOf = (view, seat) => (seat === view.seat ? text.you : view.players[seat].name);

/** @param {string} name */
const initials = (name) =>
  words(name)
    .slice(0, 2)
    .map(([first]) => first);

/** @param {{table: Table, seat: number}} props */
export function Seat({ table, seat }) {
  const { view, session, layout } = table;
  const { name, bot } = view.players[seat];
  const count = view.players.length;
  const place = PLACES[count][(seat - (view.seat ?? 0) + count) % count];
  const status = view.status[seat];
  const offline = session.online?.[seat] === false && !view.over;
  const absence = status === "away" || status === "left" ? status : offline && "offline";
  const presence = bot ? "bot" : absence;
  const badges = layout.badges(view, seat);
  const held = view.counts?.[seat];
  const acting = view.turn === seat;
  const face = bot || status !== "here" ? html`<${Icon} name="bot" />` : initials(name);
  return html`
    <section
      class=${classes(`seat seat-${place}`, { acting, ours: view.sides[seat] === homeSide(view) })}
      data-seat=${seat} aria-label=${name} aria-current=${acting}>
      <div class="avatar">
        ${acting && session.countdown.left !== null ? html`<${Clock} table=${table} />` : face}
        ${
          held !== undefined &&
          seat !== view.seat &&
          html`<span class="count" title=${text.holds(held)}>${held}</span>`
        }
      </div>
      <bdi class=${classes("name", { alone: !badges.length })}>${nameOf(view, seat)}</bdi>
      <div class="badges">
        ${badges.map(({ kind, label }) => html`<span class="badge is-${kind}">${label}</span>`)}
      </div>
      ${presence && html`<span class="badge presence is-${presence}">${text.badges[presence]}</span>`}
    </section>`;
}

/** @param {{table: Table}} props */
export function Clock({ table }) {
  const [, tick] = useReducer((/** @type {number} */ count) => count + 1, 0);
  useEffect(() => {
    const timer = setInterval(tick, TICK_MS);
    return () => clearInterval(timer);
  }, []);
  const { clock, phase, turn } = table.view;
  const left = table.session.countdown.left ?? 0;
  const whole = 1000 * (phase === "draw" ? clock.draw : clock.throw);
  const seconds = Math.floor(left / 1000);
  return html`
    <span class=${classes("clock", { hurry: turn !== null && left < HURRY_MS })} role="timer"
      aria-label=${text.seconds(seconds)}
      style=${{ "--left": Math.min(1, left / whole).toFixed(2) }}>${seconds}</span>`;
}
