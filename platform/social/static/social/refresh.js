/** Keeps the friends page current, by fetching it again and swapping the parts that changed. */

import { reread } from "chaikhana/reread.js";
import { inTurn, isPassing } from "./errands.js";
import { listen } from "./news.js";

// Nobody is poked when a friend leaves or sits down to play.
const EVERY_MS = 20_000;
const REST_MS = 1000;

/** Without what differs on each drawing, or by the reader's own taps. @param {Element} part */
const gist = (part) => part.innerHTML.replace(/<input[^>]*>| open=""/g, "");

/** @param {Element} part @param {Element} fresh */
function swap(part, fresh) {
  const open = part.querySelector("details[open]")?.getAttribute("data-name");
  const focused = document.activeElement?.closest("details")?.dataset.name;
  part.replaceChildren(...fresh.childNodes);
  for (const each of part.querySelectorAll("details")) {
    each.open = each.dataset.name === open;
    if (each.dataset.name === focused) each.querySelector("summary")?.focus();
  }
}

const refresh = inTurn(async () => {
  if (document.hidden) return true;
  const answer = await reread();
  for (const part of document.querySelectorAll("[data-follows]")) {
    const fresh = answer.page.getElementById(part.id);
    if (fresh && gist(fresh) !== gist(part)) swap(part, fresh);
  }
  return !isPassing(answer);
}, REST_MS);

listen("friends", refresh, { fromStart: true });
setInterval(refresh, EVERY_MS);
