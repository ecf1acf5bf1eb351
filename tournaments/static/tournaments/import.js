/** Previews a sheet as soon as it is chosen, so that it need not be chosen again to be sent. */

import { gettext } from "chaikhana/words.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("import"));
const report = /** @type {HTMLElement} */ (document.getElementById("report"));
const TOO_LARGE = 413;

async function preview() {
  const body = new FormData(form);
  body.set("preview", "");
  const answer = await fetch(location.href, { method: "POST", body }).catch(() => null);
  const page = new DOMParser().parseFromString((await answer?.text()) ?? "", "text/html");
  const trouble =
    answer?.status === TOO_LARGE
      ? gettext("That file is too large.")
      : gettext("The file could not be sent. Choose it again.");
  report.replaceChildren(...(page.getElementById("report")?.childNodes ?? [trouble]));
}

form.querySelector("[name=preview]")?.remove();
form.querySelector("[name=sheet]")?.addEventListener("change", preview);
