/** The other people at the table: their chat, and what can be done about each. */

import { call } from "chaikhana/http.js";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { isolated, text } from "../strings.js";
import { classes, html, Icon, Modal } from "../ui/html.js";
import { extraText } from "./strings.js";

/** @import { Table } from "../table.js" */
/** @import { PanelProps } from "../ui/dialogs.js" */

/** @typedef {{name: string, muted: boolean, blocked: boolean}} Relation */

const BUBBLE_MS = 4500;

/** @param {{bot: string | null}} player */
const hasAccount = ({ bot }) => bot === null || bot === "program";

/**
 * @param {Table} table
 * @param {(line: string) => void} speak
 * @returns {Table["extras"]}
 */
export function company(table, speak) {
  const { players, seat: own, table: id, mode } = table.view;
  if (!players.some((player, seat) => seat !== own && hasAccount(player))) return {};
  /** @type {Map<number, {said: string}>} */
  const bubbles = new Map();
  const room = Object.assign(document.createElement("div"), { className: "chat-room" });
  let [isUnread, chosen] = [false, 0];

  /** @param {{name: string, text: string, mine: boolean}} message */
  function onMessage({ name, text: said, mine }) {
    const [seat, bubble] = [players.findIndex((player) => player.name === name), { said }];
    isUnread ||= !mine && table.panel !== "Chat";
    bubbles.set(seat, bubble);
    speak(text.labelled(isolated(name), isolated(said)));
    setTimeout(() => {
      if (bubbles.get(seat) === bubble) bubbles.delete(seat);
      table.changed();
    }, BUBBLE_MS);
  }

  // A private room's talk is its players' own.
  const chat =
    own === null && mode === "room"
      ? null
      : import(import.meta.resolve("chat/panel.js")).then(({ mountChat }) =>
          mountChat(room, { channel: `table:${id}`, onMessage, onSent: () => table.open(null) }),
        );
  table.watchers.push({
    // Typing opens once the match is over.
    moved: (before) => table.view.over && !before?.over && chat?.then((each) => each.refresh()),
  });

  /** @param {HTMLElement | null} place */
  const adopt = (place) => place?.append(room);

  /** @param {number} seat */
  function choose(seat) {
    chosen = seat;
    table.open("Player");
  }

  return {
    Talk: () =>
      chat &&
      html`
      <button class=${classes("plain talk", { unread: isUnread })}
        aria-label=${isUnread ? extraText.unread : extraText.chat} onClick=${() => table.open("Chat")}>
        <${Icon} name="chat" />
      </button>`,

    /** @param {PanelProps} props */
    Chat({ dismiss }) {
      isUnread = false;
      useLayoutEffect(() => void chat?.then((each) => each.show()), []);
      return html`<${Modal} title=${extraText.chat} dismiss=${dismiss}><div ref=${adopt} /><//>`;
    },

    /** @param {{seat: number}} props */
    AtSeat({ seat }) {
      const bubble = bubbles.get(seat);
      return html`
        ${
          seat !== own &&
          hasAccount(players[seat]) &&
          html`<button class="about" aria-label=${extraText.about(isolated(players[seat].name))}
            onClick=${() => choose(seat)} />`
        }
        ${bubble && html`<p class="bubble" dir="auto" aria-hidden="true">${bubble.said}</p>`}`;
    },

    Player: ({ dismiss }) => {
      const changed = () => chat?.then((each) => each.refresh());
      return html`<${Player} id=${id} name=${players[chosen].name} dismiss=${dismiss} changed=${changed} />`;
    },
  };
}

/**
 * Its links open in a tab of their own, so that a clock never runs out behind them.
 * @param {{id: string, name: string, dismiss: () => void, changed: () => void}} props
 */
function Player({ id, name, dismiss, changed }) {
  const who = encodeURIComponent(name);
  const [relation, setRelation] = useState(/** @type {Relation | undefined} */ (undefined));
  const [trouble, setTrouble] = useState("");
  useEffect(() => {
    call("GET", `people?name=${who}`).then(({ body }) => {
      const found = body?.players?.find((/** @type {Relation} */ each) => each.name === name);
      setRelation((known) => known ?? found);
    });
  }, [who]);

  /** @param {string} list @param {boolean | undefined} isIn @param {string[]} labels */
  function toggle(list, isIn, [enter, leave]) {
    async function change() {
      const { ok, body } = await call(isIn ? "DELETE" : "PUT", `${list}/${who}`);
      setTrouble(ok ? "" : (body?.message ?? text.unreachable));
      if (ok) setRelation(body);
      changed();
    }
    return html`<button class="action" onClick=${change}>${isIn ? leave : enter}</button>`;
  }

  const about = new URLSearchParams({ table: id, channel: `table:${id}` });
  return html`
    <${Modal} title=${isolated(name)} dismiss=${dismiss}>
      <a class="action main" href="/players/${who}" target="_blank">${extraText.profile}</a>
      <div class="answers">
        ${toggle("mutes", relation?.muted, extraText.mute)}
        ${toggle("blocks", relation?.blocked, extraText.block)}
        <a class="action" href="/report/${who}?${about}" target="_blank">${extraText.report}</a>
      </div>
      ${trouble && html`<p role="alert">${trouble}</p>`}
    <//>`;
}
