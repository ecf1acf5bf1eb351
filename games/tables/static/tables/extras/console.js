/** Typed moves and questions, and the log that a screen reader speaks. Both show only when in use. */

import { html } from "../ui/html.js";
import { ANSWERS } from "./announcer.js";
import { extraText } from "./strings.js";

/** @import { Table } from "../table.js" */
/** @import { Log } from "./announcer.js" */

/** As long as the server lets a move be. */
const LONGEST_MOVE = 200;
const RECAP_LINES = 6;

export const focusConsole = () => document.getElementById("command")?.focus();

/**
 * @param {Table} table
 * @param {Log} log
 * @param {string} typed
 * @returns {boolean} whether it was taken
 */
function obey(table, log, typed) {
  const word = typed.toLowerCase();
  if (Object.hasOwn(ANSWERS, word)) log.add(ANSWERS[word](table));
  else if (word === "log") log.recap(RECAP_LINES);
  else if (word === "hint") table.hint();
  else if (word === "sort") table.arrange();
  else return table.play(typed);
  return true;
}

/** @param {{table: Table, log: Log}} props */
export function Console({ table, log }) {
  /** @param {SubmitEvent & {currentTarget: HTMLFormElement}} event */
  function submit(event) {
    event.preventDefault();
    const form = event.currentTarget;
    if (obey(table, log, form.command.value.trim() || "clock")) form.reset();
  }
  return html`
    <form class="console" onSubmit=${submit}>
      <input id="command" aria-label=${extraText.typeHelp} placeholder=${extraText.typeHelp}
        maxlength=${LONGEST_MOVE} dir="auto" autocomplete="off" autocapitalize="off"
        spellcheck=${false} enterkeyhint="send" />
      <button class="action main" tabindex="-1">${extraText.send}</button>
      <div role="log" aria-label=${extraText.log} tabindex="-1">
        ${log.lines.map(({ id, line }) => html`<p key=${id}>${line}</p>`)}
      </div>
    </form>`;
}
