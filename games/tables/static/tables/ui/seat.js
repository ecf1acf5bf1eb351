/** A player at the table, with their clock. */

import { useEffect, useReducer } from "preact/hooks";
import { text } from "../strings.js";
import { nameOf } from "../telling.js";
import { homeSide, knockedOut, words } from "../view.js";
import { classes, Extra, html, Icon } from "./html.js";

/** @import { Table } from "../table.js" */

const TICK_MS = 100;
export const HURRY_MS = 6000;

/** By the number of seats: where each sits, counting from the viewer. Play runs to the right. */
const PLACES = /** @type {Record<number, string[]>} */ ({
  2: ["bottom", "top"],
  3: ["bottom", "right", "left"],
  4: ["bottom", "right", "top", "left"],
});

/** @param {string} name */
const initials = (name) =>
  words(name)
    .slice(0, 2)
    .map(([first]) => first);

/**
 * Names often differ only in a closing number or word, so that tail is never cut. In one like
 * "Guest Falcon 120", the leading word shows only where there is room.
 * @param {string} name
 */
export function nameParts(name) {
  const [, lead, head, tail] = /^(\S+ )(.+ )(\d{1,6})$/u.exec(name) ??
    /^()(.+?)(\d{1,6}|(?<= )\S{1,7})$/u.exec(name) ?? [name, "", name];
  return { lead, head, tail };
}

/** @param {{name: string, kind?: string}} props */
export function Name({ name, kind = "" }) {
  const parts = Object.entries(nameParts(name)).filter(([, part]) => part);
  return html`
    <bdi class="clipped ${kind}" title=${name}>
      ${parts.map(([role, part]) => html`<span class=${role}>${part}</span>`)}
    </bdi>`;
}

/** @param {{table: Table, seat: number}} props */
export function Seat({ table, seat }) {
  const { view, session, layout } = table;
  const { name, bot } = view.players[seat];
  const count = view.players.length;
  const place = PLACES[count][(seat - (view.seat ?? 0) + count) % count];
  const status = view.status[seat];
  const offline = session.online?.[seat] === false && !view.over;
  const absence = status === "away" || status === "left" ? status : offline && "offline";
  const presence = bot === "program" ? absence || bot : (bot ?? absence);
  const out = knockedOut(view, seat);
  const badges = out ? [{ kind: "out", label: text.badges.out }] : layout.badges(view, seat);
  const held = out ? undefined : view.counts?.[seat];
  const acting = view.turn === seat;
  const ours = view.sides[seat] === homeSide(view);
  const face =
    bot || status !== "here"
      ? html`<${Icon} name="bot" />`
      : html`<span aria-hidden="true">${initials(name)}</span>`;
  return html`
    <div role="group"
      class=${classes(`seat seat-${place}`, { acting, out, ours })}
      data-seat=${seat} aria-label=${name} aria-current=${acting}>
      <div class="avatar">
        ${acting && session.countdown.left !== null ? html`<${Clock} table=${table} />` : face}
        ${
          held !== undefined &&
          seat !== view.seat &&
          html`<span class="count" role="img" aria-label=${text.holds(held)}>${held}</span>`
        }
      </div>
      <${Name} name=${nameOf(view, seat)} kind=${classes("name", { alone: !badges.length })} />
      <div class="badges">
        ${badges.map(({ kind, label }) => html`<span class="badge is-${kind}">${label}</span>`)}
      </div>
      ${
        presence &&
        html`<span class="badge presence is-${presence === bot ? "bot" : presence}">
          ${text.badges[presence]}
        </span>`
      }
      <${Extra} table=${table} name="AtSeat" seat=${seat} />
    </div>`;
}

/** Draws its component again several times a second. */
export function useTicks() {
  const [, tick] = useReducer((/** @type {number} */ count) => count + 1, 0);
  useEffect(() => {
    const timer = setInterval(tick, TICK_MS);
    return () => clearInterval(timer);
  }, []);
}

/** @param {{table: Table}} props */
export function Clock({ table }) {
  useTicks();
  const { clock, phase, turn } = table.session.view;
  const left = table.session.countdown.left ?? 0;
  const running = table.layout.clock?.(table.session.view) ?? (phase === "draw" ? "draw" : "throw");
  const whole = 1000 * (clock[running] ?? 1);
  const seconds = Math.floor(left / 1000);
  return html`
    <span class=${classes("clock", { hurry: turn !== null && left < HURRY_MS })} role="timer"
      aria-label=${text.seconds(seconds)}
      style=${{ "--left": Math.min(1, left / whole).toFixed(2) }}>${seconds}</span>`;
}
