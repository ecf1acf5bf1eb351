/** Small parts that the replay, the review and the deal check share. */

import { text } from "../strings.js";
import { html } from "../ui/html.js";
import { replayText } from "./strings.js";

/** @import { Film, Match } from "./match.js" */
/** @import { Place, Spot } from "./place.js" */

const GLYPHS = {
  home: "M4 11l8-7 8 7M6 10v10h4v-6h4v6h4V10",
  previousRound: "M6 6v12M18 6l-8 6 8 6z",
  previous: "M14.5 6l-6 6 6 6",
  play: "M8 5.5v13l10.5-6.5z",
  pause: "M7 6h2.5v12H7zM14.5 6H17v12h-2.5z",
  next: "M9.5 6l6 6-6 6",
  nextRound: "M18 6v12M6 6l8 6-8 6z",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  download: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  file: "M6 3h8l4 4v14H6zM13 3v5h5",
  tick: "M5.5 12.5l4.5 4.5 8.5-9.5",
  cross: "M7 7l10 10M17 7L7 17",
  alert: "M12 6v7M12 18v.01",
  dash: "M7 12h10",
};

/** @param {{name: keyof typeof GLYPHS}} props */
export const Glyph = ({ name }) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${GLYPHS[name]} /></svg>`;

/** @param {{children: unknown}} props */
export const Waiting = ({ children }) => html`<p class="waiting">${children}</p>`;

export const Trouble = () => html`
  <div class="trouble">
    <p>${text.unreachable}</p>
    <button class="action main" onClick=${() => location.reload()}>${replayText.retry}</button>
  </div>`;

/**
 * The server's own bytes, so that the file is exactly what `chaikhana verify` expects.
 * @param {{match: Match, kind: string, children?: unknown}} props
 */
export const Download = ({ match, kind, children }) => html`
  <a class=${kind} href="/api/v1/tables/${match.view.table}/record" download=${match.fileName}
    aria-label=${replayText.download} title=${replayText.download}>
    <${Glyph} name="download" />${children}
  </a>`;

/**
 * A link within the page, which still opens in a new tab when asked to.
 * @param {{place: Place, to: Partial<Spot>, children: unknown}} props
 */
export function Link({ place, to, children, ...rest }) {
  /** @param {MouseEvent} event */
  function follow(event) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    if (place.link(to) !== place.link()) place.go(to, "push");
  }
  return html`<a ...${rest} href=${place.link(to)} onClick=${follow}>${children}</a>`;
}

/**
 * @param {Film} film
 * @param {number} deal
 */
export function dealName({ frames, deals }, deal) {
  const { stage, round } = frames[deals[deal].start].view;
  const name = text.stages[stage] ?? text.round(round, null);
  const isRedeal = deal > 0 && frames[deals[deal - 1].start].view.round === round;
  return isRedeal ? replayText.again(name) : name;
}
