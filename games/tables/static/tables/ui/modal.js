import { useLayoutEffect, useRef } from "preact/hooks";
import { text } from "../strings.js";
import { html, Icon } from "./html.js";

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
