/** Copying and sharing the link. Over plain HTTP a browser has neither of the modern ways. */

import { copy } from "chaikhana/clipboard.js";
import { one } from "./dom.js";

const CONFIRMATION_MS = 2000;

export function offerSharing() {
  const url = one("#link").value;
  const label = one("#copy span");
  const usual = label.textContent;

  one("#copy").addEventListener("click", async () => {
    if (!(await copy(url, one("#copy")))) return one("#send").showModal();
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
