/** A match is counted a moment after it ends, so the page asks again for what it earned. */

const PAUSE_MS = 1500;
const MOST_TRIES = 20;

/** @param {ParentNode} page */
const earnedIn = (page) => page.querySelector("#earned");

const shown = earnedIn(document);
for (let tries = 0; tries < MOST_TRIES && shown?.hasAttribute("data-counting"); tries++) {
  await new Promise((wake) => setTimeout(wake, PAUSE_MS));
  const text = await fetch(location.href).then(
    (answer) => answer.text(),
    () => "",
  );
  const fresh = earnedIn(new DOMParser().parseFromString(text, "text/html"));
  if (fresh && !fresh.hasAttribute("data-counting")) {
    shown.removeAttribute("data-counting");
    shown.replaceChildren(...fresh.childNodes);
  }
}

export {};
