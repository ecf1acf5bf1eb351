/** Shows each `<time datetime>` in the reader's own zone; one with `data-date`, without the hour. */

/** @param {ParentNode} within */
export function localiseTimes(within) {
  const { lang } = document.documentElement;
  for (const time of within.querySelectorAll("time")) {
    const day = /** @type {const} */ ({ year: "numeric", month: "short", day: "numeric" });
    const hour = /** @type {const} */ ({
      hour: "numeric",
      minute: "2-digit",
      timeZoneName: "short",
    });
    const shape = { ...day, ...("date" in time.dataset ? {} : hour), numberingSystem: "latn" };
    time.textContent = new Date(time.dateTime).toLocaleString(lang, shape);
  }
}

localiseTimes(document);
