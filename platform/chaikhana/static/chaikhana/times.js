/** Shows each `<time datetime>` in the reader's own zone; one with `data-date`, without the hour. */

const { lang } = document.documentElement;
// Browsers have no names for Sorani's months, so its dates are written as 2027/01/02.
const inFigures = lang === "ckb";

/** @type {Intl.DateTimeFormatOptions} */
const DAY = inFigures
  ? { year: "numeric", month: "2-digit", day: "2-digit" }
  : { year: "numeric", month: "short", day: "numeric" };
/** @type {Intl.DateTimeFormatOptions} */
const HOUR = { hour: "numeric", minute: "2-digit", timeZoneName: "short" };

/** @param {ParentNode} within */
export function localiseTimes(within) {
  for (const time of within.querySelectorAll("time")) {
    const shape = { ...DAY, ...("date" in time.dataset ? {} : HOUR), numberingSystem: "latn" };
    time.textContent = new Date(time.dateTime).toLocaleString(inFigures ? "en-ZA" : lang, shape);
    if (inFigures) time.dir = "ltr";
  }
}

localiseTimes(document);
