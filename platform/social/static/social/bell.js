/** Shows notices as they arrive: a count at the bell, and a toast. */

import { call } from "chaikhana/http.js";
import { inTurn, isPassing } from "./errands.js";
import { listen } from "./news.js";

const MOST_COUNTED = 9;
const TOASTED = "toasted";

/** @typedef {{id: number, html: string, url: string | null, go: boolean}} Notice */

/** @param {number} unread */
function count(unread) {
  const badge = document.querySelector("[data-unread]");
  const many = unread > MOST_COUNTED ? `${MOST_COUNTED}+` : String(unread);
  if (badge) badge.textContent = unread ? many : "";
}

/** Read first, so that coming back does not send the reader there again. @param {Notice} notice */
async function follow({ id, url }) {
  await call("POST", "notices/read", { id });
  if (url && new URL(url, location.href).href !== location.href) location.assign(url);
}

async function look() {
  const answer = await call("GET", "notices?fresh=true");
  if (!answer.ok) return !isPassing(answer);
  count(answer.body.unread);
  // A hidden page looks again when it is shown.
  if (document.hidden) return true;
  /** @type {Notice[]} */
  const notices = answer.body.notices;
  const summons = notices.find((each) => each.go);
  const latest = notices[0];
  if (summons) await follow(summons);
  else if (latest && latest.id > Number(sessionStorage.getItem(TOASTED))) {
    sessionStorage.setItem(TOASTED, String(latest.id));
    import(import.meta.resolve("./toast.js")).then(({ toast }) =>
      toast(latest, (/** @type {string | null} */ url) => follow({ ...latest, url })),
    );
  }
  return true;
}

if (!document.querySelector("[data-no-bell]")) listen("notices", inTurn(look), { fromStart: true });
if (document.querySelector("#table:not([data-replay])")) import(import.meta.resolve("./herald.js"));
