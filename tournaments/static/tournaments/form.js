/** The organiser's form: their own zone, the chosen game's rules, and the first error. */

const form = /** @type {HTMLFormElement} */ (document.querySelector(".event-form"));
/** @param {string} name */
const menu = (name) => /** @type {HTMLSelectElement} */ (form.elements.namedItem(name));

function showChosen() {
  for (const panel of form.querySelectorAll("fieldset")) {
    panel.hidden = panel.disabled = panel.dataset.rules !== menu("rules").value;
  }
  form
    .querySelector("#row-swiss_rounds")
    ?.toggleAttribute("hidden", menu("format").value !== "swiss");
}

if ("fresh" in form.dataset) {
  const own = Intl.DateTimeFormat().resolvedOptions().timeZone;
  if ([...menu("zone").options].some(({ value }) => value === own)) menu("zone").value = own;
}
form.addEventListener("change", showChosen);
showChosen();
/** @type {HTMLElement | null} */ (form.querySelector("[aria-invalid]"))?.focus();
