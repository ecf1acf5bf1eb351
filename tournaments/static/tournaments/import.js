/** Previews a sheet as soon as it is chosen, so that it need not be chosen again to be sent. */

import { reread } from "chaikhana/reread.js";
import { gettext } from "chaikhana/words.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("import"));
const report = /** @type {HTMLElement} */ (document.getElementById("report"));
const TOO_LARGE = 413;

async function preview() {
  const body = new FormData(form);
  body.set("preview", "");
  // An upload takes as long as it needs.
  const { status, page } = await reread({ method: "POST", body, signal: null });
  const trouble =
    status === TOO_LARGE
      ? gettext("That file is too large.")
      : gettext("The file could not be sent. Choose it again.");
  report.replaceChildren(...(page.getElementById("report")?.childNodes ?? [trouble]));
}

form.querySelector("[name=preview]")?.remove();
form.querySelector("[name=sheet]")?.addEventListener("change", preview);
