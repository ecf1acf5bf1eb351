/** Keeps a page's `[data-live]` parts as the server would draw them now. */

import { reread } from "chaikhana/reread.js";
import { localiseTimes } from "chaikhana/times.js";
import { inTurn, isPassing } from "social/errands.js";
import { listen } from "social/news.js";

// A large event pokes all the time, and each poke costs every viewer a page.
const CALM_MS = 1500;
const CALM_MS_A_SIDE = 20;

const { topic, sides } = /** @type {HTMLElement} */ (document.querySelector("[data-topic]"))
  .dataset;
const calmMs = (CALM_MS + CALM_MS_A_SIDE * Number(sides)) * (1 + Math.random() / 2);

/** @type {Map<string, string>} What each part was when it was last fetched. */
const drawn = new Map();

const refresh = inTurn(async () => {
  const answer = await reread();
  adopt(answer.page);
  return !isPassing(answer);
}, calmMs);

/** @param {Document} page */
function adopt(page) {
  for (const fresh of page.querySelectorAll("[data-live]")) {
    const shown = document.getElementById(fresh.id);
    const html = fresh.innerHTML.replace(/<input[^>]*csrfmiddlewaretoken[^>]*>/g, "");
    if (!shown || drawn.get(fresh.id) === html) continue;
    drawn.set(fresh.id, html);
    swap(shown, fresh);
  }
}

/** The reader keeps their place, their focus and what they have typed.
 * @param {Element} shown @param {Element} fresh */
function swap(shown, fresh) {
  const focused = shown.contains(document.activeElement) ? document.activeElement : null;
  const scrolled = [...shown.querySelectorAll("[data-scroller]")].map((each) => each.scrollLeft);
  const opened = [...shown.querySelectorAll("details")].map((each) => each.open);
  for (const typed of shown.querySelectorAll("input[id]")) {
    fresh.querySelector(`#${typed.id}`)?.replaceWith(typed);
  }
  shown.replaceChildren(...fresh.childNodes);
  localiseTimes(shown);
  for (const [n, each] of shown.querySelectorAll("[data-scroller]").entries()) {
    each.scrollLeft = scrolled[n] ?? 0;
  }
  for (const [n, each] of shown.querySelectorAll("details").entries()) each.open = !!opened[n];
  /** @type {NodeListOf<HTMLElement>} */
  const stops = shown.querySelectorAll("a, button, input, summary, [tabindex]");
  const same = [...stops].find((each) => focused?.cloneNode().isEqualNode(each.cloneNode()));
  same?.focus({ preventScroll: true });
}

// A hidden page is poked when it is shown again.
if (topic) listen(topic, () => document.hidden || refresh(), { fromStart: true });
