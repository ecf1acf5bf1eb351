/** Copying and sharing the link. Over plain HTTP a browser has neither of the modern ways. */

import { make } from "social/errands.js";
import { one } from "./dom.js";

const CONFIRMATION_MS = 2000;

/** @param {string} text */
function copyBySelecting(text) {
  const field = make("textarea", { value: text, readOnly: true, className: "visually-hidden" });
  one("#copy").after(field);
  field.select();
  field.setSelectionRange(0, text.length);
  const copied = document.execCommand("copy");
  field.remove();
  one("#copy").focus();
  return copied;
}

/** @param {string} text */
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return copyBySelecting(text);
  }
}

export function offerSharing() {
  const url = one("#link").value;
  const label = one("#copy span");
  const usual = label.textContent;

  one("#copy").addEventListener("click", async () => {
    if (!(await copy(url))) return one("#send").showModal();
    label.textContent = one("#copy").dataset.copied;
    setTimeout(() => label.replaceChildren(usual), CONFIRMATION_MS);
  });

  one("#share").addEventListener("click", async () => {
    try {
      await navigator.share({ text: one("#share").dataset.text, url });
    } catch (error) {
      const declined = error instanceof DOMException && error.name === "AbortError";
      if (!declined) one("#send").showModal();
    }
  });
}
