/** The page of a finished match: its replay, its review and the check of its deals. */

import { render } from "preact";
import { text } from "../strings.js";
import { loadLayout } from "../table.js";
import { html } from "../ui/html.js";
import { Check } from "./check/panel.js";
import { fetchFilm, Match } from "./match.js";
import { Glyph, Link, Trouble } from "./parts.js";
import { Place } from "./place.js";
import { Player } from "./player.js";
import { Review } from "./review/panel.js";
import { replayText } from "./strings.js";

/** @import { View } from "../view.js" */

/** Once opened, a page stays as it was left, so that Back returns to the same spot on it. */
const opened = new Set();

/** @param {{match: Match, place: Place}} props */
function Page({ match, place }) {
  const { tab } = place.now;
  opened.add(tab);
  return html`
    <div class="lookback" data-tab=${tab}>
      <header class="bar">
        <h1 class="visually-hidden">${replayText.title}</h1>
        <a class="key" href="/" aria-label=${text.home} title=${text.home}><${Glyph} name="home" /></a>
        <nav class="tabs">
          ${Object.entries(replayText.tabs).map(
            ([name, label]) => html`
              <${Link} place=${place} to=${{ tab: name }} aria-current=${name === tab && "page"}>
                ${label}
              <//>`,
          )}
        </nav>
      </header>
      ${tab === "replay" && html`<${Player} match=${match} place=${place} />`}
      ${Object.entries({ review: Review, check: Check }).map(
        ([name, Panel]) => html`
          <div key=${name} class="folio" hidden=${name !== tab}>
            ${opened.has(name) && html`<${Panel} match=${match} place=${place} />`}
          </div>`,
      )}
    </div>`;
}

async function start() {
  /** @type {View} */
  const view = JSON.parse(document.getElementById("view")?.textContent ?? "");
  const root = /** @type {HTMLElement} */ (document.getElementById("table"));
  const [layout, open] = await Promise.all([
    loadLayout(view.layout).catch(() => null),
    fetchFilm(view.table, null),
  ]);
  root.replaceChildren();
  if (!layout || !open) return render(html`<div class="loading"><${Trouble} /></div>`, root);
  const paint = () => render(html`<${Page} match=${match} place=${place} />`, root);
  const match = new Match(view, layout, open, paint);
  const place = new Place(view, paint);
  // Without a seat in it, the address would show each visitor a different hand.
  place.go({});
  match.awaitReview();
}

start();
