/** The table's screen: what every game has, around what its layout draws. */

import { text } from "../strings.js";
import { account, doer, movesOf, sideName, situation } from "../telling.js";
import { isMyTurn, sidesInOrder } from "../view.js";
import { Dialogs } from "./dialogs.js";
import { classes, Extra, html, Icon } from "./html.js";
import { RackView } from "./rack.js";
import { Name, Seat } from "./seat.js";
import { Sentence } from "./sentence.js";

/** @import { Table } from "../table.js" */

/** @param {{table: Table}} props */
export function Screen({ table }) {
  const { view, layout, session, notice, Panel } = table;
  const seated = view.seat !== null;
  return html`
    <div class=${classes("screen", { watching: !seated, coached: Panel })} data-seq=${view.seq}
      data-seats=${view.players.length}
      data-phase=${view.phase} data-link=${session.link.state} aria-busy=${!!session.pending}>
      <${Heading} table=${table} />
      <${Extra} table=${table} name="Talk" />
      <${Totals} table=${table} />
      <div data-toasts />
      ${Panel && html`<div class="coach"><${Panel} table=${table} /></div>`}
      ${view.players.map((_, seat) => html`<${Seat} table=${table} seat=${seat} />`)}
      <${layout.Board} table=${table} />
      <${Status} table=${table} />
      ${
        seated
          ? html`<${layout.Controls} table=${table} /><${RackView} table=${table} />`
          : html`<div class="controls">${text.watching}</div>`
      }
      <div class="overlay">
        <${Banner} table=${table} />
        <div role="alert">
          ${
            notice &&
            html`<p class="notice is-${notice.kind}">
              <${Sentence} view=${view} layout=${layout} sentence=${notice.sentence} />
            </p>`
          }
        </div>
      </div>
    </div>
    <${Extra} table=${table} name="Beside" />
    <${Dialogs} table=${table} />`;
}

/** @param {{table: Table}} props */
function Heading({ table }) {
  const { stage, round, rounds, mode, title } = table.view;
  const link = text.link[table.session.link.state];
  return html`
    <div class="heading">
      <button class="plain" aria-label=${text.menu} onClick=${() => table.open("menu")}>
        <${Icon} name="menu" />
      </button>
      <h1>${text.stages[stage] ?? text.round(round, rounds)}</h1>
      <p>
        <span class="lamp" role="img" aria-label=${link} title=${link} />
        <span class="mode">${text.modes[mode] ?? title}</span>
      </p>
    </div>`;
}

/** @param {{table: Table}} props */
function Totals({ table }) {
  const { view } = table;
  return html`
    <button class=${classes("totals", { many: view.totals.length > 2 })} title=${text.sheet}
      onClick=${() => table.open(view.over ? "result" : "sheet")}>
      ${sidesInOrder(view).map(
        (side) => html`
          <span><${Name} name=${sideName(view, side)} /><b dir="ltr">${view.totals[side]}</b></span>`,
      )}
    </button>`;
}

/** @param {{table: Table}} props */
function Status({ table }) {
  const { view } = table.session;
  const { layout } = table;
  const yours = isMyTurn(view);
  return html`
    <p class="status">
      <span class="news">${report(table)}</span>
      <span class=${classes("prompt", { yours })}>${situation(view, layout)}</span>
    </p>`;
}

/**
 * What just happened, in a line.
 * @param {Table} table
 */
function report({ view, layout, session: { news } }) {
  if (!news) return "";
  const moves = movesOf(news);
  const [by, move] = moves.find(([, did]) => did === "reshuffle") ?? moves[moves.length - 1];
  const line = account(view, layout, doer(view, by), move);
  return news.timeout ? text.timedOut(line) : line;
}

/** @param {{table: Table}} props */
function Banner({ table }) {
  const { view, session } = table;
  const { state } = session.link;
  const status = view.seat === null || view.over ? "here" : view.status[view.seat];
  /**
   * @param {string} sentence
   * @param {unknown} [action]
   */
  const banner = (sentence, action) =>
    html`<div class="banner" role="status"><p>${sentence}</p>${action}</div>`;
  const home = html`<a class="action" href="/">${text.home}</a>`;
  if (state === "lost") return banner(text.link.lost);
  if (state === "gone" || state === "barred") return banner(text.link[state], home);
  // The page sends a signed-out visitor to sign in, and then back here.
  if (state === "signedOut") {
    return banner(text.link.signedOut, html`<a class="action" href="">${text.signIn}</a>`);
  }
  if (view.paused && !view.over) return banner(text.paused);
  if (status === "left") return banner(text.left, home);
  if (status !== "away") return null;
  const back = () => table.request("POST", "back");
  return banner(text.away, html`<button class="action main" onClick=${back}>${text.back}</button>`);
}
