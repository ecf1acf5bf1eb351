/** The one dialog that is open, if any: a question about a move comes before all else. */

import { text } from "../strings.js";
import { words } from "../view.js";
import { Extra, html, Modal } from "./html.js";
import { Pieces, Sentence } from "./sentence.js";
import { Result, RoundEnd, Sheet } from "./sheet.js";

/** @import { Choice, Table } from "../table.js" */
/** @typedef {{table: Table, dismiss: () => void}} PanelProps */

const PANELS = {
  menu: Menu,
  quit: Quit,
  discards: Discards,
  sheet: Sheet,
  round: RoundEnd,
  result: Result,
  Player: Extra,
  Chat: Extra,
};

/** @param {{table: Table}} props */
export function Dialogs({ table }) {
  const { session, choice, panel } = table;
  if (session.warning) return html`<${Warning} table=${table} ...${session.warning} />`;
  if (choice) return html`<${Chooser} table=${table} choice=${choice} />`;
  return (
    panel &&
    html`<${PANELS[panel]} name=${panel} table=${table} dismiss=${() => table.open(null)} />`
  );
}

/** @param {{table: Table, code: string, message: string}} props */
function Warning({ table: { session, view, layout }, code, message }) {
  const refuse = () => session.answerWarning(false);
  return html`
    <${Modal} title=${text.warnings[code] ?? text.warning} kind="warning" dismiss=${refuse}>
      <p><${Sentence} view=${view} layout=${layout} sentence=${message} /></p>
      <div class="answers">
        <button class="action" onClick=${refuse}>${text.keepThinking}</button>
        <button class="action risky" onClick=${() => session.answerWarning(true)}>
          ${text.playAnyway}
        </button>
      </div>
    <//>`;
}

/** @param {{table: Table, choice: Choice}} props */
function Chooser({ table, choice: { title, options, pieces } }) {
  return html`
    <${Modal} title=${title} dismiss=${() => table.offer(null)}>
      <div class="answers">
        ${options.map(
          ({ label, move, meld }) => html`
            <button class="action main" onClick=${() => table.play(move, pieces)}>
              ${meld && html`<${Pieces} view=${table.view} layout=${table.layout} pieces=${meld} />`}
              ${label}
            </button>`,
        )}
      </div>
    <//>`;
}

/** @param {PanelProps} props */
function Menu({ table, dismiss }) {
  const { seat, status, over, rules, players, options } = table.view;
  const { Settings, words } = table.layout;
  const terms = new URLSearchParams({
    seats: `${players.length}`,
    options: JSON.stringify(options),
  });
  const playing = seat !== null && status[seat] !== "left" && !over;
  const scores = () => table.open(over ? "result" : "sheet");
  const quit = () => table.open("quit");
  return html`
    <${Modal} title=${text.menu} dismiss=${dismiss}>
      <div class="answers">
        <a class="action" href="/rules/${rules}?${terms}" target="_blank">${text.rules}</a>
        <button class="action" onClick=${scores}>${over ? text.result : text.sheet}</button>
        ${
          playing
            ? html`<button class="action" onClick=${quit}>${text.quit}</button>`
            : html`<a class="action" href="/">${text.home}</a>`
        }
      </div>
      ${Settings && html`<${Settings} table=${table} />`}
      <${Extra} table=${table} name="Settings" />
      ${
        playing &&
        html`
          <div class="guides">
            <details>
              <summary>${text.howToPlay}</summary>
              <ul class="tips">${words.gestures.map((tip) => html`<li>${tip}</li>`)}</ul>
            </details>
            <${Extra} table=${table} name="Help" />
          </div>`
      }
    <//>`;
}

/** @param {PanelProps} props */
function Quit({ table, dismiss }) {
  async function quit() {
    dismiss();
    // Only the waiting screen would keep a place in the queue.
    const next = document.querySelector("[data-queued]") ? "/play/ranked" : "/";
    if ((await table.request("POST", "quit")).ok) location.assign(next);
  }
  return html`
    <${Modal} title=${text.quitTitle} kind="warning" dismiss=${dismiss}>
      <p>${text.quitBody} ${table.view.stakes && text.quitStakes}</p>
      <div class="answers">
        <button class="action" onClick=${dismiss}>${text.stay}</button>
        <button class="action risky" onClick=${quit}>${text.quitConfirm}</button>
      </div>
    <//>`;
}

/** @param {PanelProps} props */
function Discards({ table: { view, layout }, dismiss }) {
  const pieces = layout.dead?.(view) ?? words(view.discards);
  return html`
    <${Modal} title=${layout.words.labels.discards} dismiss=${dismiss}>
      <div class="spread">
        ${pieces.map((piece) => html`<${layout.Piece} piece=${piece} view=${view} />`)}
        ${!pieces.length && layout.words.labels.noDiscards}
      </div>
    <//>`;
}
