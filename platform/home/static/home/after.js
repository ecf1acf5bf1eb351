/** A match is counted a moment after it ends, so the page asks again for the parts that wait. */

import { reread } from "chaikhana/reread.js";
import { localiseTimes } from "chaikhana/times.js";

const PAUSE_MS = 1000;
const MOST_TRIES = 60;
const WAITING = "[data-counting]";

for (let tries = 0; tries < MOST_TRIES && document.querySelector(WAITING); tries++) {
  await new Promise((wake) => setTimeout(wake, PAUSE_MS));
  const { page } = await reread();
  for (const shown of document.querySelectorAll(WAITING)) {
    const fresh = page.getElementById(shown.id);
    if (fresh && !fresh.matches(WAITING)) {
      localiseTimes(fresh);
      shown.removeAttribute("data-counting");
      shown.replaceChildren(...fresh.childNodes);
    }
  }
}
