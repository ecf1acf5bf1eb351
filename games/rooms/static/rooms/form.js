/** The host's form: it shows the chosen rule set's panel, and asks the server for the summary. */

import { all, one } from "./dom.js";

const form = one(".room-form");
const summary = one("#summary");
let panel = one("[data-rules]:not([hidden])");
let asking = new AbortController();

/**
 * A variant of the same game keeps whichever of the host's choices it also offers.
 * @param {HTMLElement} from
 * @param {HTMLElement} to
 */
function carryOver(from, to) {
  for (const chosen of all("[data-field]:not([type=radio]:not(:checked))", from)) {
    for (const field of all(`[data-field="${chosen.dataset.field}"]`, to)) {
      if (field instanceof HTMLSelectElement) field.value = chosen.value;
      else if (field.value === chosen.value) field.checked = chosen.checked;
    }
  }
}

function showPanel() {
  const chosen = one(`[data-rules="${form.elements.rules.value}"]`);
  if (chosen !== panel && chosen.parentNode === panel.parentNode) carryOver(panel, chosen);
  panel = chosen;
  for (const each of all("[data-rules]")) each.hidden = each.disabled = each !== panel;
  for (const game of all("[data-game]")) game.hidden = !game.contains(panel);

  const custom = form.elements.clock.value === "custom";
  one(".seconds").hidden = !custom;
  if (!custom) for (const field of all(".seconds input")) field.value = panel.dataset[field.name];
}

async function summarise() {
  asking.abort();
  asking = new AbortController();
  const { signal } = asking;
  const query = new URLSearchParams(/** @type {any} */ (new FormData(form)));
  query.delete("csrfmiddlewaretoken");
  // It stays dimmed if no answer comes, since it no longer tells the truth.
  summary.ariaBusy = "true";
  try {
    const answer = await fetch(`${form.dataset.summaryUrl}?${query}`, { signal });
    if (!answer.ok) return;
    summary.innerHTML = await answer.text();
    summary.ariaBusy = "false";
  } catch {
    // A newer choice has overtaken it, or the network is down.
  }
}

form.addEventListener("input", (/** @type {{target: HTMLInputElement}} */ { target }) => {
  if (target.name === "game") form.elements.rules.value = target.value;
  showPanel();
  summarise();
});

summary.querySelector(".complaint")?.scrollIntoView({ block: "center" });
