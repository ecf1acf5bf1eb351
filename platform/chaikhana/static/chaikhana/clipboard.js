/** Copying text. Over plain HTTP there is no `navigator.clipboard`, only a selection to copy. */

/**
 * @param {string} text
 * @param {HTMLElement} button the one that was pressed, which keeps the focus
 * @returns {Promise<boolean>} whether it was copied
 */
export async function copy(text, button) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const field = document.createElement("textarea");
    button.after(
      Object.assign(field, { value: text, readOnly: true, className: "visually-hidden" }),
    );
    field.select();
    field.setSelectionRange(0, text.length);
    const copied = document.execCommand("copy");
    field.remove();
    button.focus();
    return copied;
  }
}
