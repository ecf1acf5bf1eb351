/** Your turn, by sound, vibration and the tab's title; and a screen that stays on for it. */

import { text } from "../strings.js";
import { HURRY_MS } from "../ui/seat.js";
import { dealNumber, isMyTurn } from "../view.js";
import { sound } from "./sounds.js";
import { extraText } from "./strings.js";
import { isOn } from "./switches.js";

/** @import { Table, Watcher } from "../table.js" */

const BUZZ_MS = [70, 60, 70];

function vibrate() {
  if (isOn("vibration") && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(BUZZ_MS);
}

/**
 * @param {Table} table
 * @param {(line: string) => void} speak
 * @returns {Watcher}
 */
export function alertTurns({ session }, speak) {
  const { title } = document;
  const stayAwake = wakeLock();
  let [alerted, rung, timer] = ["", 0, 0];

  function hurry() {
    sound("hurry");
    vibrate();
    speak(text.seconds(Math.floor((session.countdown.left ?? 0) / 1000)));
  }

  return {
    refused: () => sound("refusal"),

    moved(before) {
      if (session.news?.by !== undefined && session.view.seq !== before?.seq) sound("piece");
    },

    painted() {
      const { view, countdown } = session;
      const isMine = isMyTurn(view) && view.status[view.seat ?? 0] === "here";
      // Ghosts' throws can bring the turn straight back, with no view between.
      const returned = session.news?.did.startsWith("discard") ? view.seq : 0;
      const turn = isMine ? `${dealNumber(view)}` : "";
      if (turn && (turn !== alerted || returned > rung)) {
        rung = view.seq;
        sound("turn");
        vibrate();
      }
      alerted = turn;
      const wanted = isMine && isOn("title") ? `● ${extraText.yourTurn} · ${title}` : title;
      // A ready check has the title while it lasts.
      const isOurs = !document.querySelector("dialog.ready-check[open]");
      if (isOurs && document.title !== wanted) document.title = wanted;
      clearTimeout(timer);
      const spare = (countdown.left ?? 0) - HURRY_MS;
      if (isMine && spare > 0) timer = setTimeout(hurry, spare);
      stayAwake(isOn("awake") && !view.over);
    },
  };
}

/** The browser lets go of the lock whenever the page is hidden, and may refuse it to save power. */
function wakeLock() {
  /** @type {Promise<WakeLockSentinel | null> | null} */
  let lock = null;
  let isWanted = false;
  function update() {
    if (isWanted && !document.hidden) {
      lock ??= navigator.wakeLock?.request("screen").catch(() => null);
    } else {
      lock?.then((held) => held?.release());
      lock = null;
    }
  }
  document.addEventListener("visibilitychange", update);
  return (/** @type {boolean} */ wanted) => {
    isWanted = wanted;
    update();
  };
}
