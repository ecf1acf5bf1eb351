/** The menu's settings, and its help for the keyboard. */

import { html } from "../ui/html.js";
import { focusConsole } from "./console.js";
import { extraText } from "./strings.js";
import { flip, isOn } from "./switches.js";

/** @import { Table } from "../table.js" */
/** @import { Switch } from "./switches.js" */

/** The site's own switch for the language and the theme, which came with the page. */
const preferences = /** @type {Element} */ (document.querySelector(".preferences"));

/** @param {HTMLElement | null} place */
const adopt = (place) => place?.append(preferences);

/** @param {{table: Table}} props */
export function Settings({ table }) {
  const names = /** @type {Switch[]} */ (Object.keys(extraText.switches));
  /** @param {Switch} name */
  function change(name) {
    flip(name);
    table.changed();
  }
  return html`
    <div class="switches">
      ${names.map(
        (name) => html`
          <button role="switch" aria-checked=${isOn(name)} onClick=${() => change(name)}>
            ${extraText.switches[name]}
          </button>`,
      )}
    </div>
    <div ref=${adopt} />`;
}

/** @param {{table: Table}} props */
export function Help({ table }) {
  function type() {
    table.open(null);
    // After the paint that closes the menu, which gives the focus back to its button.
    queueMicrotask(focusConsole);
  }
  return html`
    <details>
      <summary>${extraText.keysTitle}</summary>
      <dl class="key-list">
        ${extraText.keys.map(([keys, use]) => html`<dt><kbd dir="ltr">${keys}</kbd></dt><dd>${use}</dd>`)}
      </dl>
      <button class="action" onClick=${type}>${extraText.type}</button>
    </details>`;
}
