/** The small parts that every screen is written with. */

import htm from "htm";
import { h } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { text } from "../strings.js";

/** @type {(strings: TemplateStringsArray, ...values: unknown[]) => any} */
export const html = /** @type {any} */ (htm).bind(h);

/**
 * @param {string} always
 * @param {Record<string, unknown>} when
 */
export const classes = (always, when) =>
  [always, ...Object.keys(when).filter((name) => when[name])].join(" ");

const ICONS = {
  menu: "M4 7h16M4 12h16M4 17h16",
  close: "M6 6l12 12M18 6L6 18",
  undo: "M9 5L4 10l5 5M4 10h10a5 5 0 0 1 0 10h-3",
  hint: "M9 18h6M10 21h4M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  lay: "M12 16V4M7 9l5-5 5 5M5 20h14",
  sort: "M4 6h16M4 12h11M4 18h6",
  out: "M6 21V4M6 5h12l-3 4 3 4H6",
  chat: "M5 5h14a1 1 0 0 1 1 1v9a1 1 0 0 1-1 1h-7l-5 4v-4H5a1 1 0 0 1-1-1V6a1 1 0 0 1 1-1z",
  bot: "M5 9h14v10H5zM12 9V5M9 13v2M15 13v2M2 13v3M22 13v3",
  tea: "M7 6h10c0 4-2 4-2 7s1 3 1 5H8c0-2 1-2 1-5S7 10 7 6zM4 21h16M11 1v2M14 1v2",
};

/** @param {{name: keyof typeof ICONS}} props */
export const Icon = ({ name }) =>
  html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true"><path d=${ICONS[name]} /></svg>`;

/**
 * One of the parts that come once play can begin; nothing until then.
 * @param {{table: import("../table.js").Table, name: string}} props
 */
export function Extra({ name, ...props }) {
  const Part = props.table.extras[name];
  return Part ? h(Part, props) : null;
}

/**
 * A native dialog, which Escape, its cross and a press outside it all dismiss.
 * @param {{title: string, kind?: string, dismiss: () => void, children: unknown}} props
 */
export function Modal({ title, kind = "", dismiss, children }) {
  const dialog = useRef(/** @type {HTMLDialogElement | null} */ (null));
  useLayoutEffect(() => {
    const element = dialog.current;
    const opener = /** @type {HTMLElement | null} */ (document.activeElement);
    element?.showModal();
    // Not a button, or a key pressed for the table would answer the dialog.
    element?.focus();
    // A dialog that is removed, not closed, would leave the keyboard nowhere.
    return () => {
      element?.remove();
      opener?.focus({ preventScroll: true });
    };
  }, []);
  /** @param {Event} event */
  const outside = (event) => event.target === dialog.current && dismiss();
  return html`
    <dialog ref=${dialog} class="modal ${kind}" aria-label=${title} tabindex="-1"
      onClose=${dismiss} onClick=${outside}>
      <div class="paper">
        <h2>${title}</h2>
        <button class="plain dismiss" aria-label=${text.close} onClick=${dismiss}>
          <${Icon} name="close" />
        </button>
        ${children}
      </div>
    </dialog>`;
}
